#pragma once

#include <set>
#include <string>

#include "base/properties.h"

namespace skep::flow {

struct Mail {
  std::set<std::string> recipients;
  std::string subject;
  std::string body;
};

/// Through the server that the settings `skep.mail.*` name. Throws a UserError if it does not take the mail.
void SendMail(const Mail& mail, const Properties& settings);
/// Only logs in to that server.
void GreetMailServer(const Properties& settings);

}  // namespace skep::flow

#include "session/java_functions.h"

#include <algorithm>
#include <array>

#include "jvm/function.h"
#include "session/resources.h"
#include "session/state.h"

namespace skep::session {
namespace {

std::optional<catalog::Function> Named(std::string_view name, std::vector<catalog::Function> functions) {
  const auto function = std::ranges::find(functions, name, &catalog::Function::name);
  return function != functions.end() ? std::optional(std::move(*function)) : std::nullopt;
}

/// Hive lacks these built-ins, so a warehouse may have its own functions of their names.
bool YieldsToUsers(std::string_view name) {
  constexpr std::array kNames = {"ip_location", "parse_user_agent", "url_decode", "url_encode", "url_params"};
  return std::ranges::count(kNames, name) > 0;
}

}  // namespace

std::string FullName(const catalog::Function& function) {
  return function.database.empty() ? function.name : function.database + "." + function.name;
}

std::vector<catalog::Function> JavaBuiltIns() {
  const std::string reflect = "org.apache.hadoop.hive.ql.udf.generic.GenericUDFReflect";
  return {{"", "java_method", reflect}, {"", "reflect", reflect}, {"", "reflect2", reflect + "2"}};
}

analyze::UserFunctions::Found JavaFunctions::Find(const syntax::Identifier& name) {
  if (const auto known = found_.find(name.text); known != found_.end()) return known->second;
  Found found;
  try {
    if (const auto definition = Definition(name.text)) found = {&Load(*definition), definition->database};
  } catch (const UserError& error) {
    throw error.At(name.span);
  }
  return found_[name.text] = found;
}

std::optional<catalog::Function> JavaFunctions::Definition(const std::string& name) const {
  if (const size_t dot = name.find('.'); dot != std::string::npos) {
    return Named(name.substr(dot + 1), session_.catalog->Functions(name.substr(0, dot)));
  }
  if (const auto temporary = session_.functions.find(name); temporary != session_.functions.end()) {
    return temporary->second;
  }
  if (functions::FindFunction(name) != nullptr && !YieldsToUsers(name)) return std::nullopt;
  if (auto built_in = Named(name, JavaBuiltIns())) return built_in;
  return Named(name, session_.catalog->Functions(session_.database));
}

const jvm::Function& JavaFunctions::Load(const catalog::Function& definition) {
  const std::string name = FullName(definition);
  std::vector<std::string> jars;
  for (const catalog::FunctionResource& resource : definition.resources) {
    const std::string path = ResourcePath(resource.uri, session_);
    if (!IsBuiltInJar(path) && !session_.files->Stat(path)) {
      throw UserError(ErrorCode::kStatementFailed, "the function `{}` needs {}, which does not exist", name,
                      resource.uri);
    }
    if (resource.kind == "jar") jars.push_back(path);
  }
  if (!late_errors_) late_errors_ = std::make_shared<jvm::LateErrors>();
  session_.class_path.SetJarsOf(name, std::move(jars));
  try {
    const jvm::ObjectPtr loader = session_.class_path.Loader(session_);
    return *loaded_.emplace_back(std::make_shared<jvm::Function>(loader, name, definition.class_name, late_errors_));
  } catch (const UserError&) {
    session_.class_path.SetJarsOf(name, {});
    session_.class_path.DiscardLoader();
    throw;
  }
}

bool JavaFunctions::IsTableFunction(std::string_view class_name) const {
  return std::ranges::any_of(loaded_, [&](const auto& function) {
    return function->class_name() == class_name && function->kind() == functions::FunctionKind::kTable;
  });
}

void JavaFunctions::ThrowIfCloseFailed() const {
  if (late_errors_) late_errors_->ThrowIfAny();
}

}  // namespace skep::session

// What a statement can ask about its surroundings.

#include <grp.h>
#include <pwd.h>

#include <climits>
#include <fstream>
#include <unordered_set>

#include "functions/arguments.h"
#include "types/calendar.h"
#include "types/time_zone.h"

namespace skep::functions {
namespace {

Int128 WallClockNow(Call& call) {
  const Environment& environment = call.Expect(0, 0).environment();
  return TimeZone::OfSession(environment.settings).ToWallClock(environment.now - (environment.now % 1'000'000));
}

SKEP_FUNCTION(CurrentTimestamp, .names = {"current_timestamp"}, .usage = "current_timestamp",
              .summary = "The time at the statement's start, to the millisecond, in the session's time zone.",
              .examples = {{"current_timestamp > '2020-01-01 00:00:00'", "true"}}) {
  return plan::MakeConstant(kTimestamp, Value(WallClockNow(call)));
}

SKEP_FUNCTION(CurrentDate, .names = {"current_date"}, .usage = "current_date",
              .summary = "The date at the statement's start, in the session's time zone.",
              .examples = {{"current_date = to_date(current_timestamp)", "true"}}) {
  return plan::MakeConstant(kDate, Value(SplitTimestamp(WallClockNow(call)).days()));
}

SKEP_FUNCTION(CurrentDatabase, .names = {"current_database"}, .usage = "current_database()",
              .summary = "The database that USE chose.", .examples = {{"current_database()", "default"}}) {
  return plan::MakeConstant(kString, Value(call.Expect(0, 0).environment().database));
}

SKEP_FUNCTION(CurrentUser, .names = {"current_user", "logged_in_user"}, .usage = "current_user()",
              .summary = "The name of the user who runs the statement.",
              .examples = {{"length(current_user()) > 0", "true"}}) {
  return plan::MakeConstant(kString, Value(call.Expect(0, 0).environment().user));
}

std::vector<Value> GroupsOf(const std::string& user) {
  std::vector<char> memory(size_t{1} << 20);
  passwd account{};
  passwd* found_account = nullptr;
  getpwnam_r(user.c_str(), &account, memory.data(), memory.size(), &found_account);
  if (found_account == nullptr) return {};
  std::vector<gid_t> ids(NGROUPS_MAX);
  int count = NGROUPS_MAX;
  getgrouplist(user.c_str(), account.pw_gid, ids.data(), &count);
  std::vector<Value> names;
  for (const gid_t id : std::span(ids).first(count)) {
    group entry{};
    group* found = nullptr;
    getgrgid_r(id, &entry, memory.data(), memory.size(), &found);
    if (found != nullptr) names.emplace_back(entry.gr_name);
  }
  return names;
}

SKEP_FUNCTION(CurrentGroups, .names = {"current_groups"}, .usage = "current_groups()",
              .summary = "The operating system's groups of the current user.",
              .examples = {{"size(current_groups()) >= 0", "true"}}, .reads_machine = true) {
  return plan::MakeConstant(Type::Array(kString), Value(GroupsOf(call.Expect(0, 0).environment().user)));
}

SKEP_FUNCTION(Version, .names = {"version"}, .usage = "version()",
              .summary = "The version of Hive whose answers Skep gives, a space, and `Skep`.",
              .examples = {{"split(version(), ' ')[0]", "3.1.3"}}) {
  call.Expect(0, 0);
  return plan::MakeConstant(kString, Value("3.1.3 Skep"));
}

SKEP_FUNCTION(InFile, .names = {"in_file"}, .usage = "in_file(text, path)",
              .summary = "Whether text is one of the lines of a local file. path is constant.",
              .examples = {{"in_file('a', '/dev/null')", "false"}}, .reads_machine = true) {
  TakeText(call.Expect(2, 2), 0);
  TakeText(call, 1);
  const Value& path = RequireConstant(call, 1);
  if (path.is_null()) return NullOf(kBoolean);
  std::ifstream file(path.bytes());
  const auto lines = std::make_shared<std::unordered_set<std::string>>();
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines->insert(line);
  }
  if (!file.eof()) throw call.WrongArguments(fmt::format("cannot read the file `{}`", path.bytes()));
  return call.Returns(kBoolean, [lines](std::string_view text) { return lines->contains(std::string(text)); });
}

}  // namespace
}  // namespace skep::functions

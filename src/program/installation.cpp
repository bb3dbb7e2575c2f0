#include "program/installation.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>

#include "base/environment.h"
#include "cli/command_line.h"
#include "fs/descriptor.h"
#include "fs/path.h"

namespace skep::program {
namespace {

namespace native = std::filesystem;

/// An empty file. Without it, a link in `~/bin` would make Skep load the jars in `~/lib`.
constexpr std::string_view kHomeMark = "bin/.skep-home-1";

/// The home that `skep link` made, if the program was started through it, or through a link to one of its links.
std::optional<native::path> LinkedHome() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel's way to give the path that was executed.
  native::path program = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  for (std::error_code no_link;;) {
    const native::path target = native::read_symlink(program, no_link);
    if (no_link) return std::nullopt;
    const native::path home = program.parent_path() / "..";
    if (access((home / kHomeMark).c_str(), F_OK) == 0) return native::canonical(home);
    program = program.parent_path() / target;
  }
}

/// Each link of a home, with its target. Only one names this program, so only one goes stale when it moves.
std::map<native::path, native::path> LinksOf(const native::path& home) {
  std::map<native::path, native::path> links = {{home / "bin/skep", native::read_symlink("/proc/self/exe")}};
  for (const native::path& link : native::directory_iterator(InstalledPath("compat"))) {
    links.emplace(home / "bin" / link.filename(), "skep");
  }
  return links;
}

void MakeHome(const native::path& home) {
  std::map<native::path, native::path> missing;
  for (const auto& [link, target] : LinksOf(home)) {
    if (!native::exists(native::symlink_status(link))) {
      missing.emplace(link, target);
    } else if (!native::is_symlink(link) || native::read_symlink(link) != target) {
      // A home that is half Hive's and half Skep's would have two catalogs.
      throw UserError(ErrorCode::kStatementFailed, "{} is in the way, so nothing was changed", link.native())
          .WithHint("move it away, or choose another folder");
    }
  }
  for (const char* folder : {"conf", "lib", "bin"}) native::create_directories(home / folder);
  if (!std::ofstream(home / kHomeMark, std::ios::app)) throw fs::SystemError("write in", (home / "bin").native());
  for (const auto& [link, target] : missing) native::create_symlink(target, link);
}

std::string QuoteForShell(std::string_view text) {
  std::string quoted;
  for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return "'" + quoted + "'";
}

}  // namespace

int RunEnv(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine line("skep env",
                        "Prints the command that makes hive, hadoop, beeline, sqoop and the like mean Skep in one "
                        "shell.\nUntil you run it, Skep hides no other program.",
                        "eval \"$(skep env)\"\nskep env >> ~/.bashrc");
  if (!line.Read(arguments, console)) return 0;
  console.Print(fmt::format("export PATH={}:\"$PATH\"\n", QuoteForShell(InstalledPath("compat"))));
  return 0;
}

int RunLink(cli::Arguments arguments, cli::Console& console) {
  cli::CommandLine line("skep link",
                        "Makes a home with bin, conf and lib, for scripts that call hive, hadoop or sqoop by their "
                        "paths.\nA program that is started from it takes it for $HIVE_HOME. Nothing is overwritten.",
                        "skep link ~/hive\n~/hive/bin/hive -e 'SHOW TABLES'");
  std::string folder;
  line.add_option("FOLDER", folder, "where the scripts expect Hive; it need not exist")->required();
  if (!line.Read(arguments, console)) return 0;
  try {
    MakeHome(native::absolute(folder));
  } catch (const native::filesystem_error& error) {
    throw UserError(ErrorCode::kStatementFailed, "cannot make a home in {}: {}", folder, error.code().message());
  }
  console.Print(fmt::format("The programs are in {}. hive-site.xml goes in {}, and your jars in {}.\n",
                            fs::Join(folder, "bin"), fs::Join(folder, "conf"), fs::Join(folder, "lib")));
  return 0;
}

void CompleteEnvironment() {
  const auto suggest = [](const char* name, const std::string& value) {
    if (Environment(name).empty()) setenv(name, value.c_str(), 1);
  };
  // To start Java, this is changed while other threads run. That is safe only for a variable that exists.
  suggest("LC_ALL", "");
  // Abseil would guess where the time zones are, and a machine need not have any.
  suggest("TZDIR", InstalledPath("zoneinfo"));
  // Our ncurses names its folders in a way that no distribution does.
  if (const std::string ours = InstalledPath("terminfo"), given = Environment("TERMINFO_DIRS");
      !given.ends_with(ours)) {
    setenv("TERMINFO_DIRS", (given.empty() ? ours : given + ":" + ours).c_str(), 1);
  }
  // Our OpenSSL and libcurl were not built for this distribution. These are Debian's, Red Hat's and SUSE's places.
  for (const char* authorities :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"}) {
    if (access(authorities, R_OK) == 0) suggest("SSL_CERT_FILE", authorities);
  }
  if (const std::optional<native::path> home = LinkedHome()) suggest("HIVE_HOME", *home);
}

}  // namespace skep::program

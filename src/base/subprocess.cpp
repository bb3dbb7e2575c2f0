#include "base/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"

namespace skep {
namespace {

constexpr int kKilledBySignal = 128;

UserError Failure(std::string_view action) {
  return {ErrorCode::kStatementFailed, "cannot {}: {}", action, std::strerror(errno)};
}

Properties WithOwnEnvironment(Properties added) {
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const size_t equals = text.find('='); equals != std::string_view::npos)
      added.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return added;
}

/// `posix_spawnp` would search our PATH rather than the child's, and would not say which file it found.
std::string FindProgram(const std::string& name, std::string_view search_path, const std::string& working_folder) {
  if (name.find('/') != std::string::npos) return name;
  for (const std::string_view folder : SplitAt(search_path, ':')) {
    std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, name);
    const std::string ours = path[0] == '/' || working_folder.empty() ? path : working_folder + '/' + path;
    struct stat status = {};
    if (stat(ours.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(ours.c_str(), X_OK) == 0) return path;
  }
  return "";
}

/// What is done to a child between its birth and its program.
class Preparation {
 public:
  explicit Preparation(bool own_group) {
    posix_spawn_file_actions_init(&actions_);
    posix_spawnattr_init(&attributes_);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    sigdelset(&signals, SIGHUP);  // `nohup` is meant for the children too.
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    constexpr int16_t kFlags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    posix_spawnattr_setflags(&attributes_, own_group ? kFlags | POSIX_SPAWN_SETPGROUP : kFlags);
  }
  Preparation(const Preparation&) = delete;
  ~Preparation() {
    posix_spawn_file_actions_destroy(&actions_);
    posix_spawnattr_destroy(&attributes_);
  }

  /// Returns our end, if `stream` is a pipe.
  PipeEnd Connect(int number, const ChildStream& stream) {
    const bool is_input = number == STDIN_FILENO;
    switch (stream.kind) {
      case ChildStream::Kind::kInherit:
        break;
      case ChildStream::Kind::kSameAsOutput:
        posix_spawn_file_actions_adddup2(&actions_, STDOUT_FILENO, number);
        break;
      case ChildStream::Kind::kFile:
        posix_spawn_file_actions_addopen(&actions_, number, stream.path.c_str(),
                                         is_input ? O_RDONLY : O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
        break;
      case ChildStream::Kind::kPipe: {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure("make a pipe");
        posix_spawn_file_actions_adddup2(&actions_, their_ends_.emplace_back(ends[is_input ? 0 : 1]).number(), number);
        return PipeEnd(ends[is_input ? 1 : 0]);
      }
    }
    return PipeEnd();
  }

  pid_t Spawn(ChildOptions options) {
    // Libraries open sockets and files without O_CLOEXEC, and on other threads.
    posix_spawn_file_actions_addclosefrom_np(&actions_, STDERR_FILENO + 1);
    if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions_, options.folder.c_str());
    const Properties environment = WithOwnEnvironment(std::move(options.environment));
    std::vector<std::string> variables;
    for (const auto& [name, value] : environment) variables.push_back(fmt::format("{}={}", name, value));

    std::vector<std::string>& words = options.arguments;
    const std::string name = words.at(0);
    const std::string program = FindProgram(name, GetText(environment, "PATH", "/bin:/usr/bin"), options.folder);
    pid_t child = 0;
    const auto spawn = [&](const std::string& path) {
      return posix_spawn(&child, path.c_str(), &actions_, &attributes_, ArgumentVector(words).data(),
                         ArgumentVector(variables).data());
    };
    int error = spawn(program);
    if (error == ENOEXEC) {
      words[0] = program;
      words.insert(words.begin(), "/bin/sh");
      error = spawn(words[0]);
    }
    if (error != 0) throw UserError(ErrorCode::kStatementFailed, "cannot run `{}`: {}", name, std::strerror(error));
    return child;
  }

 private:
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
  std::vector<PipeEnd> their_ends_;
};

/// Leaves the child a zombie, so that its id is not given to another process.
std::optional<ExitStatus> Observe(pid_t child, int flags) {
  siginfo_t info = {};
  TEMP_FAILURE_RETRY(waitid(P_PID, child, &info, WEXITED | WNOWAIT | flags));
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return ExitStatus{.code = info.si_status};
  return ExitStatus{.code = kKilledBySignal + info.si_status, .signal = info.si_status};
}

}  // namespace

std::vector<char*> ArgumentVector(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

PipeEnd& PipeEnd::operator=(PipeEnd&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

size_t PipeEnd::Read(std::span<char> buffer) const {
  const ssize_t count = TEMP_FAILURE_RETRY(read(number_, buffer.data(), buffer.size()));
  if (count < 0) throw Failure("read from a pipe");
  return count;
}

bool PipeEnd::Write(std::string_view bytes) const {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(number_, bytes.data(), bytes.size()));
    if (count < 0) break;
    bytes.remove_prefix(count);
  }
  const timespec at_once = {};
  sigtimedwait(&broken_pipe, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return bytes.empty();
}

void PipeEnd::Close() {
  if (number_ >= 0) close(std::exchange(number_, -1));
}

std::string ExitStatus::Describe() const {
  return signal != 0 ? fmt::format("was ended by signal {}", signal) : fmt::format("failed with exit code {}", code);
}

Subprocess::Subprocess(ChildOptions options) : own_group_(options.own_group) {
  Preparation preparation(own_group_);
  input_ = preparation.Connect(STDIN_FILENO, options.input);
  output_ = preparation.Connect(STDOUT_FILENO, options.output);
  errors_ = preparation.Connect(STDERR_FILENO, options.errors);
  id_ = preparation.Spawn(std::move(options));
}

Subprocess::~Subprocess() {
  if (!Observe(id_, WNOHANG)) Kill();
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

ExitStatus Subprocess::Wait() const {
  if (const std::optional<ExitStatus> status = Observe(id_, 0)) return *status;
  throw Failure("wait for a child process");
}

std::optional<ExitStatus> Subprocess::WaitFor(std::chrono::milliseconds limit) const {
  const PipeEnd process(static_cast<int>(syscall(SYS_pidfd_open, id_, 0)));
  if (process.number() < 0) throw Failure("wait for a child process");
  pollfd ended = {.fd = process.number(), .events = POLLIN};
  TEMP_FAILURE_RETRY(poll(&ended, 1, static_cast<int>(limit.count())));
  return Observe(id_, WNOHANG);
}

void Subprocess::Signal(int signal) const { kill(own_group_ ? -id_ : id_, signal); }

void Subprocess::Kill() const { Signal(SIGKILL); }

ExitStatus Subprocess::Stop(std::chrono::milliseconds grace) const {
  Signal(SIGTERM);
  WaitFor(grace);
  Kill();
  return Wait();
}

}  // namespace skep

#include "jvm/machine.h"

#include <fmt/ranges.h>
#include <langinfo.h>
#include <unistd.h>

#include <clocale>
#include <cstdio>
#include <memory>

#include "base/environment.h"
#include "base/error.h"
#include "base/shared_library.h"
#include "jvm/installation.h"

namespace skep::jvm {
namespace {

std::vector<std::string> Options() {
  std::vector<std::string> class_path = JarsIn(InstalledPath("java/hive"));
  if (class_path.empty()) {
    throw UserError(ErrorCode::kStatementFailed, "Skep's Java libraries are missing from {}", InstalledPath("java"))
        .WithHint("keep the program's bin and lib folders together");
  }
  class_path.insert(class_path.begin(), InstalledPath("java/bridge.jar"));
  std::vector<std::string> options = {
      fmt::format("-Djava.class.path={}", fmt::join(class_path, ":")), "-Dfile.encoding=UTF-8",
      "-Xrs",  // Ctrl-C and SIGTERM stay ours.
      // Java cuts the main thread's stack down to this, and our own parser and analyzer need all of it.
      "-Xss8m",
      // Our thread-local variables would fill the small stack of the thread that waits for child processes.
      "-Djdk.lang.processReaperUseDefaultStackSize=true",
      // Starts soonest, and a function's garbage dies young, while it is still in the processor's cache.
      "-XX:+UseSerialGC", "-XX:NewSize=32m", "-XX:MaxNewSize=32m",
      "-XX:-UsePerfData",                               // Would leave a file in /tmp.
      "-XX:-OmitStackTraceInFastThrow",                 // An error names the line that threw.
      "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",  // Standard output is for rows.
      "-XX:+IgnoreUnrecognizedVMOptions"};              // Java 8 has neither -Xlog nor modules.
  // Hive, and the libraries of its time, reach into these.
  for (const char* package : {"java.io", "java.lang", "java.net", "java.nio", "java.util", "sun.nio.ch"}) {
    options.push_back(fmt::format("--add-opens=java.base/{}=ALL-UNNAMED", package));
  }
  return options;
}

/// For a Java in which ForbidExit has no effect: the status must not tell a script that its statements have run.
void JNICALL OnExit(jint status) {
  std::fprintf(stderr, "FAILED: Java code called System.exit(%d)\n", status);
  _exit(static_cast<int>(ErrorCode::kQueryFailed));
}

void JNICALL RefuseExit(JNIEnv* java, jclass /*shutdown*/) {
  java->ThrowNew(java->FindClass("java/lang/SecurityException"), "Java code may not call System.exit in Skep");
}

/// System.exit and Runtime.halt both start with this native method. A security manager would do the same, but is gone
/// from Java 24 on.
void ForbidExit(JNIEnv& java) {
  std::string name = "beforeHalt";
  std::string signature = "()V";
  const JNINativeMethod method{name.data(), signature.data(), reinterpret_cast<void*>(RefuseExit)};
  java.RegisterNatives(java.FindClass("java/lang/Shutdown"), &method, 1);
  java.ExceptionClear();
}

bool HasUtf8Locale() {
  const std::unique_ptr<std::remove_pointer_t<locale_t>, void (*)(locale_t)> locale(newlocale(LC_ALL_MASK, "", nullptr),
                                                                                    freelocale);
  return locale && nl_langinfo_l(CODESET, locale.get()) == std::string_view("UTF-8");
}

JavaVM* StartMachine() {
  const std::string library = FindJvmLibrary();
  const auto create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(FindInLibrary(library.c_str(), "JNI_CreateJavaVM"));
  std::vector<std::string> texts = Options();
  std::string exit_hook = "exit";
  std::vector<JavaVMOption> options = {{exit_hook.data(), reinterpret_cast<void*>(OnExit)}};
  for (std::string& text : texts) options.push_back({text.data(), nullptr});
  JavaVMInitArgs arguments{JNI_VERSION_1_8, static_cast<jint>(options.size()), options.data(), JNI_TRUE};

  const std::string locale = std::setlocale(LC_ALL, nullptr);  // Java sets the whole process's.
  JavaVM* machine = nullptr;
  void* environment = nullptr;
  // Java spells the names of files in its locale's character set, and under cron that has no Chinese.
  const std::string given = Environment("LC_ALL");
  if (!HasUtf8Locale()) setenv("LC_ALL", "C.UTF-8", 1);
  const jint status = create(&machine, &environment, &arguments);
  setenv("LC_ALL", given.c_str(), 1);
  std::setlocale(LC_ALL, locale.c_str());
  if (status != JNI_OK) {
    throw UserError(ErrorCode::kStatementFailed, "the Java in {} did not start (JNI error {})", library, status)
        .WithHint("Skep needs Java 8 or later; check JAVA_HOME and JAVA_TOOL_OPTIONS");
  }
  ForbidExit(*static_cast<JNIEnv*>(environment));
  return machine;
}

class Attachment {
 public:
  explicit Attachment(JavaVM& machine) : machine_(machine) {
    if (machine.AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&java_), nullptr) != JNI_OK) {
      throw UserError(ErrorCode::kQueryFailed, "Java has no memory for another thread");
    }
  }
  Attachment(const Attachment&) = delete;
  ~Attachment() { machine_.DetachCurrentThread(); }

  JNIEnv& java() const { return *java_; }

 private:
  JavaVM& machine_;
  JNIEnv* java_ = nullptr;
};

}  // namespace

JNIEnv& Java() {
  static JavaVM* const kMachine = StartMachine();
  thread_local const Attachment kAttachment(*kMachine);
  return kAttachment.java();
}

}  // namespace skep::jvm

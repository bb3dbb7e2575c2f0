#include "jvm/object.h"

#include <limits>

#include "base/cancelled.h"
#include "base/environment.h"
#include "jvm/machine.h"

namespace skep::jvm {
namespace {

/// The order is that of Failure.Kind.
enum class FailureKind : uint8_t { kOther, kArgumentCount, kArgumentType, kMissingClass, kNewerJava, kCancelled };

/// A thread that Java did not start never returns to it, so nothing else would free its local references.
class LocalFrame {
 public:
  LocalFrame() : java_(Java()) {
    constexpr jint kReferences = 8;
    if (java_.PushLocalFrame(kReferences) != JNI_OK) throw std::bad_alloc();
  }
  LocalFrame(const LocalFrame&) = delete;
  ~LocalFrame() { java_.PopLocalFrame(nullptr); }

  JNIEnv& java() const { return java_; }

 private:
  JNIEnv& java_;
};

jclass FindClass(JNIEnv& java, const char* name) {
  jclass found = java.FindClass(name);
  if (found != nullptr) return static_cast<jclass>(java.NewGlobalRef(found));
  java.ExceptionDescribe();
  throw UserError(ErrorCode::kStatementFailed, "cannot load {} from {}", name, InstalledPath("java/bridge.jar"));
}

struct Bridge {
  explicit Bridge(JNIEnv& java)
      : session(FindClass(java, "skep/Session")),
        failure(FindClass(java, "skep/Failure")),
        new_session(java.GetMethodID(session, "<init>", "(Ljava/nio/ByteBuffer;)V")),
        call(java.GetMethodID(FindClass(java, "skep/Remote"), "call", "(Ljava/nio/ByteBuffer;)[B")),
        open(java.GetMethodID(FindClass(java, "skep/Remote"), "open", "(Ljava/nio/ByteBuffer;)Lskep/Remote;")),
        describe(java.GetStaticMethodID(failure, "describe", "(Ljava/lang/Throwable;)[B")) {}

  static const Bridge& Get(JNIEnv& java) {
    static const Bridge kBridge(java);
    return kBridge;
  }

  jclass session;
  jclass failure;
  jmethodID new_session;
  jmethodID call;
  jmethodID open;
  jmethodID describe;
};

std::string ReadReply(JNIEnv& java, jobject array) {
  auto* const bytes = static_cast<jbyteArray>(array);
  jint size = 0;
  java.GetByteArrayRegion(bytes, 0, sizeof(size), reinterpret_cast<jbyte*>(&size));
  std::string reply(size, '\0');
  java.GetByteArrayRegion(bytes, sizeof(size), size, reinterpret_cast<jbyte*>(reply.data()));
  return reply;
}

UserError ErrorFor(FailureKind kind, const std::string& message) {
  UserError error(ErrorCode::kQueryFailed, "{}", message);
  switch (kind) {
    case FailureKind::kArgumentCount:
      return {ErrorCode::kWrongArgumentCount, "{}", message};
    case FailureKind::kArgumentType:
      return {ErrorCode::kWrongArgumentType, "{}", message};
    case FailureKind::kMissingClass:
      return error.WithHint("check the class's name, and name the jar that holds it in ADD JAR or USING JAR");
    case FailureKind::kNewerJava:
      return error.WithHint("point JAVA_HOME at a Java as new as the one that built the jar");
    case FailureKind::kCancelled:
      return Cancelled();
    default:
      return error;
  }
}

/// Returns what a call into Java returned, unless it threw.
jobject Checked(JNIEnv& java, jobject result) {
  jthrowable thrown = java.ExceptionOccurred();
  if (thrown == nullptr) return result;
  java.ExceptionClear();
  const Bridge& bridge = Bridge::Get(java);
  jobject description = java.CallStaticObjectMethod(bridge.failure, bridge.describe, thrown);
  if (java.ExceptionCheck() == JNI_TRUE) {
    java.ExceptionClear();
    throw JavaError({ErrorCode::kQueryFailed, "Java could not say why, most likely for lack of memory"});
  }
  const std::string bytes = ReadReply(java, description);
  std::string_view reply = bytes;
  const auto kind = static_cast<FailureKind>(TakeCount(reply));
  throw JavaError(ErrorFor(kind, TakeText(reply)));
}

/// Java only reads the memory, and not after the call that it is handed to.
jobject Share(JNIEnv& java, const void* memory, size_t size) {
  constexpr size_t kMostBytes = std::numeric_limits<jint>::max() - 64;  // No Java array is longer.
  if (size > kMostBytes) throw JavaError({ErrorCode::kQueryFailed, "Java takes at most 2 GiB of rows at once"});
  return Checked(java, java.NewDirectByteBuffer(const_cast<void*>(memory), static_cast<jlong>(size)));
}

jobject Send(JNIEnv& java, void* receiver, jmethodID method, const Request& request) {
  jobject bytes = Share(java, request.bytes().data(), request.bytes().size());
  return Checked(java, java.CallObjectMethod(static_cast<jobject>(receiver), method, bytes));
}

}  // namespace

UserError JavaError::Explained(std::string_view what, ErrorCode code) const {
  if (this->code() == ErrorCode::kInterrupted) return *this;
  return UserError(this->code() == ErrorCode::kQueryFailed ? code : this->code(), "{}: {}", what, this->what())
      .WithHint(hint());
}

ObjectPtr Object::NewSession(const std::atomic<bool>& cancelled) {
  static_assert(sizeof(cancelled) == 1);
  const LocalFrame frame;
  JNIEnv& java = frame.java();
  const Bridge& bridge = Bridge::Get(java);
  jobject session = Checked(java, java.NewObject(bridge.session, bridge.new_session, Share(java, &cancelled, 1)));
  return ObjectPtr(new Object(nullptr, session));
}

ObjectPtr Object::Open(ObjectPtr parent, const Request& request) {
  const LocalFrame frame;
  jobject child = Send(frame.java(), parent->reference_, Bridge::Get(frame.java()).open, request);
  return ObjectPtr(new Object(std::move(parent), child));
}

Object::Object(ObjectPtr parent, void* local_reference)
    : parent_(std::move(parent)), reference_(Java().NewGlobalRef(static_cast<jobject>(local_reference))) {}

Object::~Object() {
  try {
    if (!parent_) Call(Request("close"));
    Java().DeleteGlobalRef(static_cast<jobject>(reference_));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): only open jars and memory are at stake.
  }
}

std::string Object::Call(const Request& request) const {
  const LocalFrame frame;
  return ReadReply(frame.java(), Send(frame.java(), reference_, Bridge::Get(frame.java()).call, request));
}

}  // namespace skep::jvm

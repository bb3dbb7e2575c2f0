// The commands that copy and move.

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "base/random.h"
#include "fs/descriptor.h"
#include "fs/listing.h"
#include "fs/path.h"
#include "fs/shell/commands.h"

namespace skep::fs::shell {
namespace {

using Transfer = std::function<void(Invocation& run, const Item& source, const Item& target)>;

void ReadStandardInput(OutputFile& target) {
  std::string buffer(1 << 20, '\0');
  while (const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size())) {
    if (count < 0) throw SystemError("read", "standard input");
    target.Append({buffer.data(), static_cast<size_t>(count)});
  }
}

std::string DraftName() { return fmt::format(".skep-{}._COPYING_", RandomToken()); }

/// A server takes only whole files, so the input gathers in a local one.
void SaveStandardInput(FileSystem& files, const std::string& path) {
  if (!IsRemote(path)) return ReadStandardInput(*files.Create(path));
  const std::string spool = LocalPath(Join(HomeFolder(), DraftName()));
  const std::shared_ptr<void> remover(nullptr, [&](void*) { unlink(files.NativePath(spool).c_str()); });
  ReadStandardInput(*files.Create(spool));
  files.Copy(spool, path);
}

/// A file arrives whole: `create` makes it under a name that queries skip, and it gets its own once it is on disk.
void Deliver(const Invocation& run, const Item& target, bool overwrite,
             const std::function<void(const std::string& draft)>& create) {
  if (target.IsFolder()) throw PathError(target, "Is a directory");
  if (target.info && !overwrite) throw PathError(target, "File exists");
  run.RequireParent(target);
  FileSystem& files = run.files;
  if (files.ObjectStoreOf(target.path)) return create(target.path);  // An object appears only when it is complete.
  const std::string draft = Join(Parent(target.path), DraftName());
  try {
    create(draft);
    files.Sync({&draft, 1});
    if (!target.info || !files.Exchange(draft, target.path)) {
      if (target.info) files.Remove(target.path);
      if (!files.Rename(draft, target.path)) throw PathError(target, "File exists");
    }
  } catch (...) {
    files.Remove(draft);
    throw;
  }
  files.Remove(draft);
  files.Sync(std::vector{Parent(target.path)});
}

void RequireOutside(const Invocation& run, const Item& source, const Item& target) {
  const std::string from = TrueName(run.files, source.path);
  const std::string to = TrueName(run.files, target.path);
  if (!IsWithin(to, from)) return;
  throw UserError(ErrorCode::kStatementFailed, "`{}' to `{}': {}", source.shown, target.shown,
                  from == to ? "are identical" : "is a subdirectory of itself");
}

std::vector<Item> ChildrenToCopy(Invocation& run, const Item& folder) {
  std::vector<Item> children = run.Children(folder);
  std::erase_if(children, [](const Item& child) { return !IsRemote(child.path) && IsChecksumFile(child.path); });
  return children;
}

void CopyItem(Invocation& run, const Item& source, const Item& target) {
  if (source.IsFolder()) {
    RequireOutside(run, source, target);
    if (target.info && !target.IsFolder()) throw PathError(target, "Is not a directory");
    run.RequireParent(target);
    run.files.MakeFolders(target.path);
    for (const Item& child : ChildrenToCopy(run, source)) {
      run.Attempt([&] { CopyItem(run, child, run.Child(target, BaseName(child.path))); });
    }
  } else {
    Deliver(run, target, run.Has("f"), [&](const std::string& draft) {
      RequireOutside(run, source, target);
      run.files.Copy(source.path, draft);
    });
  }
  if (run.Has("p")) run.files.SetPermissions(target.path, source.info->permissions);
}

void CopyAndDelete(Invocation& run, const Item& source, const Item& target) {
  const bool failed_before = std::exchange(run.failed, false);
  run.Attempt([&] {
    CopyItem(run, source, target);
    if (!run.failed) run.files.Remove(source.path);
  });
  run.failed |= failed_before;
}

void MoveItem(Invocation& run, const Item& source, const Item& target) {
  RequireOutside(run, source, target);
  if (target.info) throw PathError(target, "File exists");
  run.RequireParent(target);
  if (!run.files.CanMove(source.path, Parent(target.path))) return CopyAndDelete(run, source, target);
  if (!run.files.Rename(source.path, target.path)) throw PathError(target, "File exists");
  run.files.Sync(std::vector{Parent(target.path), Parent(source.path)});
}

/// A pattern stands for its one match, or without any for itself.
Item FindDestination(const Invocation& run, const std::string& text, Side side) {
  Item literal = run.Find(text, side);
  if (literal.info || side == Side::kLocal) return literal;
  const std::vector<Item> matches = run.Match(text, side);
  if (matches.size() > 1) throw PathError(literal, "Too many matches");
  return matches.empty() ? literal : matches.front();
}

/// Applies `transfer` to each source and its place: inside the last operand if that is a folder, or else at it.
void TransferAll(Invocation& run, Side from, Side to, const Transfer& transfer) {
  const bool has_destination = run.operands.size() > 1;
  const Item destination = FindDestination(run, has_destination ? run.operands.back() : ".", to);
  const std::vector<Item> sources =
      run.Expand(run.operands.first(run.operands.size() - (has_destination ? 1 : 0)), from);
  const bool needs_folder = sources.size() > 1 || !has_destination || destination.shown.ends_with('/');
  if (needs_folder && !destination.info) throw NoSuchFile(destination);
  if (needs_folder && !destination.IsFolder()) throw PathError(destination, "Is not a directory");
  for (const Item& source : sources) {
    run.Attempt([&] {
      transfer(run, source, destination.IsFolder() ? run.Child(destination, BaseName(source.path)) : destination);
    });
  }
}

}  // namespace

void Put(Invocation& run) {
  if (run.operands.size() == 2 && run.operands[0] == "-") {
    Deliver(run, run.Find(run.operands[1]), run.Has("f"),
            [&](const std::string& draft) { SaveStandardInput(run.files, draft); });
  } else {
    TransferAll(run, Side::kLocal, Side::kDefault, CopyItem);
  }
}

void MoveFromLocal(Invocation& run) { TransferAll(run, Side::kLocal, Side::kDefault, CopyAndDelete); }

void Get(Invocation& run) { TransferAll(run, Side::kDefault, Side::kLocal, CopyItem); }

void Copy(Invocation& run) { TransferAll(run, Side::kDefault, Side::kDefault, CopyItem); }

void Move(Invocation& run) { TransferAll(run, Side::kDefault, Side::kDefault, MoveItem); }

void GetMerge(Invocation& run) {
  std::vector<Item> sources;
  for (const Item& item : run.Expand(run.operands.first(run.operands.size() - 1))) {
    for (const Item& entry : item.IsFolder() ? ChildrenToCopy(run, item) : std::vector{item}) {
      if (!entry.IsFolder() && (entry.info->size > 0 || !run.Has("skip-empty-file"))) sources.push_back(entry);
    }
  }
  if (run.failed) return;
  const Item target = run.Find(run.operands.back(), Side::kLocal);
  const auto merge = [&](const std::function<void(std::string_view)>& write) {
    for (const Item& source : sources) {
      run.Read(source, write);
      if (run.Has("nl")) write("\n");
    }
  };
  // A link, a pipe or /dev/stdout is written to, and not replaced.
  const std::string native = run.files.NativePath(target.path);
  if (target.info && !target.IsFolder() && !is_regular_file(std::filesystem::symlink_status(native))) {
    std::ofstream stream(native, std::ios::binary);
    merge([&](std::string_view bytes) { stream << bytes; });
    if (!stream.flush()) throw SystemError("write", native);
    return;
  }
  run.files.MakeFolders(Parent(target.path));
  Deliver(run, target, true, [&](const std::string& draft) {
    const auto merged = run.files.Create(draft);
    merge([&](std::string_view bytes) { merged->Append(bytes); });
  });
}

void AppendToFile(Invocation& run) {
  const std::span<const std::string> patterns = run.operands.first(run.operands.size() - 1);
  const bool from_input = patterns.size() == 1 && patterns[0] == "-";
  const std::vector<Item> sources = from_input ? std::vector<Item>() : run.Expand(patterns, Side::kLocal);
  const Item target = run.Find(run.operands.back());
  if (run.failed) return;
  if (target.IsFolder()) throw PathError(target, "Is a directory");
  for (const Item& source : sources) {
    if (source.IsFolder()) throw PathError(source, "Is a directory");
    RequireOutside(run, source, target);
  }

  const auto file = run.files.OpenToAppend(target.path);
  if (from_input) ReadStandardInput(*file);
  for (const Item& source : sources) run.Read(source, [&](std::string_view bytes) { file->Append(bytes); });
  run.files.Sync(std::vector{target.path, Parent(target.path)});
}

}  // namespace skep::fs::shell

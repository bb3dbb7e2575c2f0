#include "commit/transaction.h"

#include <gtest/gtest.h>
#include <sys/time.h>

#include <map>
#include <thread>

#include "commit/intent.h"
#include "fs/listing.h"
#include "fs/local_file.h"
#include "unit/commit/simulated_disk.h"
#include "unit/scratch_folder.h"

namespace skep::commit {
namespace {

/// The contents of each visible file by its path, and the location of each table by its name.
using Contents = std::map<std::string, std::string>;

LockSet Locks(std::initializer_list<const char*> writes, std::initializer_list<const char*> reads = {}) {
  LockSet locks;
  for (const char* table : writes) locks.Write("default", table);
  for (const char* table : reads) locks.Read("default", table);
  return locks;
}

void CreateTable(Transaction& transaction, const std::string& name, const std::string& location) {
  transaction.ChangeCatalog([=](catalog::Catalog& catalog) {
    catalog.CreateTable({.database = "default", .name = name, .storage = {.location = location}});
  });
}

void DropTable(Transaction& transaction, const std::string& name) {
  transaction.ChangeCatalog([=](catalog::Catalog& catalog) { catalog.DropTable("default", name); });
}

/// What one process has open.
struct Process {
  explicit Process(const std::string& home)
      : disk(home), catalog(catalog::MakeSqliteCatalog(home, "/w")), warehouse{home, disk, *catalog} {}

  void Fill(const Contents& contents) {
    for (const auto& [key, value] : contents) {
      if (key.starts_with('/')) {
        disk.Create(key)->Append(value);
        disk.Sync({&key, 1});
      } else {
        catalog->CreateTable({.database = "default", .name = key, .storage = {.location = value}});
      }
    }
  }

  std::string Stage(Transaction& transaction, const std::string& folder, const Contents& files) {
    const std::string staged = transaction.Stage(folder);
    for (const auto& [name, bytes] : files) disk.Create(fs::Join(staged, name))->Append(bytes);
    return staged;
  }

  Contents Read() {
    const Transaction reading(warehouse, Locks({}, {"a", "b"}));
    Contents contents;
    for (const fs::FileInfo& file : fs::ListDataFiles(disk, "/")) contents[file.path] = fs::ReadFile(disk, file.path);
    for (const std::string& name : catalog->TableNames("default")) {
      contents[name] = catalog->FindTable("default", name)->storage.location;
    }
    return contents;
  }

  int CountHidden(const std::string& folder) {
    int count = 0;
    for (const auto& entry : disk.List(folder))
      count += fs::BaseName(entry.path).starts_with('.') + CountHidden(entry.path);
    return count;
  }

  std::vector<fs::FileInfo> ListHome(const char* name) {
    return disk.List(fs::LocalPath(fs::Join(warehouse.home, name)));
  }

  SimulatedDisk disk;
  std::unique_ptr<catalog::Catalog> catalog;
  Warehouse warehouse;
};

struct Scenario {
  std::string name;
  Contents before;
  std::function<void(Process&, Transaction&)> change;
  Contents after;
  bool can_exchange = true;
};

std::vector<Scenario> Scenarios() {
  const auto overwrite = [](const std::string& folder) {
    return [=](Process& process, Transaction& transaction) {
      transaction.Replace(folder, process.Stage(transaction, folder, {{"0", "new"}, {"2", "new"}}));
    };
  };
  return {
      {"Overwrite", {{"/w/a/0", "old"}, {"/w/a/1", "old"}}, overwrite("/w/a"), {{"/w/a/0", "new"}, {"/w/a/2", "new"}}},
      {"OverwriteWithoutExchange",
       {{"/w/a/0", "old"}, {"/w/a/1", "old"}},
       overwrite("/w/a"),
       {{"/w/a/0", "new"}, {"/w/a/2", "new"}},
       false},
      {"OverwriteOnAnotherDevice",
       {{"/far/a/0", "old"}, {"/far/a/1", "old"}},
       overwrite("/far/a"),
       {{"/far/a/0", "new"}, {"/far/a/2", "new"}}},
      {"OverwriteAMountPoint",
       {{"/far/0", "old"}, {"/far/1", "old"}},
       overwrite("/far"),
       {{"/far/0", "new"}, {"/far/2", "new"}}},
      {"OverwriteAroundAnotherTable",
       {{"b", "/w/a/in/b"}, {"/w/a/0", "old"}, {"/w/a/in/0", "old"}, {"/w/a/in/b/0", "b"}},
       overwrite("/w/a"),
       {{"b", "/w/a/in/b"}, {"/w/a/0", "new"}, {"/w/a/2", "new"}, {"/w/a/in/b/0", "b"}}},
      {"PartitionsAndASecondTable",
       {{"/w/a/d=1/0", "old"}, {"/w/a/d=2/0", "old"}, {"/far/d=4/0", "old"}, {"/w/b/0", "old"}},
       [](Process& process, Transaction& transaction) {
         const std::string staged =
             process.Stage(transaction, "/w/a", {{"1/0", "one"}, {"3/0", "three"}, {"4/0", "four"}});
         transaction.Replace("/w/a/d=1", staged + "/1");
         transaction.Replace("/w/a/d=3/h=0", staged + "/3");
         transaction.Replace("/far/d=4", staged + "/4");
         transaction.Append("/w/b", process.Stage(transaction, "/w/b", {{"0", "new"}}));
         CreateTable(transaction, "b", "/w/b");
       },
       {{"/w/a/d=1/0", "one"},
        {"/w/a/d=2/0", "old"},
        {"/w/a/d=3/h=0/0", "three"},
        {"/far/d=4/0", "four"},
        {"/w/b/0", "old"},
        {"/w/b/0_copy_1", "new"},
        {"b", "/w/b"}}},
      {"AppendTwice",
       {{"/w/a/x.t.gz", "old"}},
       [](Process& process, Transaction& transaction) {
         transaction.Append("/w/a", process.Stage(transaction, "/w/a", {{"x.t.gz", "first"}, {"y", "y"}}));
         transaction.Append("/w/a", process.Stage(transaction, "/w/a", {{"x.t.gz", "second"}}));
       },
       {{"/w/a/x.t.gz", "old"}, {"/w/a/x.t_copy_1.gz", "first"}, {"/w/a/x.t_copy_2.gz", "second"}, {"/w/a/y", "y"}}},
      {"LoadOverwrite",
       {{"/w/a/x", "old"}, {"/in/x", "near"}, {"/far/y", "far"}},
       [](Process&, Transaction& transaction) {
         transaction.Clear("/w/a");
         transaction.AppendFile("/w/a", "/in/x");
         transaction.AppendFile("/w/a", "/far/y");
       },
       {{"/w/a/x", "near"}, {"/w/a/y", "far"}}},
      {"Rename",
       {{"a", "/w/a"}, {"/w/a/0", "rows"}},
       [](Process&, Transaction& transaction) {
         DropTable(transaction, "a");
         CreateTable(transaction, "b", "/w/db/b");
         transaction.Move("/w/a", "/w/db/b");
       },
       {{"b", "/w/db/b"}, {"/w/db/b/0", "rows"}}},
      {"Drop",
       {{"a", "/w/a"}, {"/w/a/d=1/0", "rows"}, {"/far/d=2/0", "rows"}, {"/w/ab/0", "other"}},
       [](Process&, Transaction& transaction) {
         DropTable(transaction, "a");
         transaction.Remove("/far/d=2");
         transaction.Remove("/w/a");
       },
       {{"/w/ab/0", "other"}}},
  };
}

class CrashTest : public testing::TestWithParam<Scenario> {
 protected:
  /// Returns whether the statement reported success.
  static bool RunUntilCrash(Process& process) {
    try {
      Transaction transaction(process.warehouse, Locks({"a", "b"}));
      GetParam().change(process, transaction);
      transaction.Commit();
      return true;
    } catch (const UserError&) {
      return false;
    }
  }

  /// Recovery crashes too, one step later each time, until it gets through.
  static Contents Recover(Process& process, bool cuts_power) {
    for (int changes = 0;; ++changes) {
      if (cuts_power) process.disk.CutPower();
      process.disk.changes_left = changes;
      try {
        return process.Read();
      } catch (const UserError&) {
        if (changes > 100) throw;
      }
    }
  }

  static void CrashAtEveryStep(bool cuts_power) {
    const Scenario& scenario = GetParam();
    bool crashed = true;
    for (int changes = 0; crashed; ++changes) {
      SCOPED_TRACE(fmt::format("crash after {} changes", changes));
      const ScratchFolder home;
      Process process(home.path());
      process.Fill(scenario.before);
      process.disk.can_exchange = scenario.can_exchange;
      process.disk.changes_left = changes;
      const bool succeeded = RunUntilCrash(process);
      crashed = process.disk.has_failed;
      ASSERT_TRUE(succeeded || crashed);
      const bool committed = succeeded || !process.catalog->Intents().empty();
      ASSERT_EQ(Recover(process, cuts_power), committed ? scenario.after : scenario.before);

      process.disk.changes_left = -1;
      Transaction(process.warehouse, Locks({"c"})).Stage("/w/c");
      ASSERT_TRUE(process.ListHome("staging").empty());
      ASSERT_EQ(process.CountHidden("/"), 0);
    }
  }
};

TEST_P(CrashTest, AKilledProcessLeavesAllOldOrAllNew) { CrashAtEveryStep(false); }
TEST_P(CrashTest, APowerCutLeavesAllOldOrAllNew) { CrashAtEveryStep(true); }

void PrintTo(const Scenario& scenario, std::ostream* out) { *out << scenario.name; }

INSTANTIATE_TEST_SUITE_P(Commits, CrashTest, testing::ValuesIn(Scenarios()), testing::PrintToStringParamName());

class TransactionTest : public testing::Test {
 protected:
  void Overwrite(const std::string& folder, const std::string& bytes) {
    Transaction transaction(process_.warehouse, Locks({"a"}));
    transaction.Replace(folder, process_.Stage(transaction, folder, {{"0", bytes}}));
    transaction.Commit();
  }

  bool MustWait(const LockSet& locks) {
    Process other(home_.path());
    other.warehouse.on_wait = [](const std::string&) { throw UserError(ErrorCode::kInterrupted, "waited"); };
    try {
      Transaction transaction(other.warehouse, locks);
      if (!locks.writes.empty()) transaction.MakeFolder("/made");
      transaction.Commit();
      return false;
    } catch (const UserError&) {
      return true;
    }
  }

  ScratchFolder home_;
  Process process_{home_.path()};
};

TEST_F(TransactionTest, WithoutLocksItTouchesNothing) {
  Transaction(process_.warehouse, {}).Commit();
  EXPECT_TRUE(process_.ListHome("").empty());
}

TEST_F(TransactionTest, AFailedCatalogChangeUndoesEverything) {
  const Contents before = {{"a", "/w/a"}, {"/w/a/0", "old"}};
  process_.Fill(before);
  {
    Transaction transaction(process_.warehouse, Locks({"a", "b"}));
    transaction.Replace("/w/a", process_.Stage(transaction, "/w/a", {{"0", "new"}}));
    CreateTable(transaction, "b", "/w/b");
    CreateTable(transaction, "a", "/w/a");
    EXPECT_THROW(transaction.Commit(), UserError);
  }
  EXPECT_EQ(process_.Read(), before);
  EXPECT_TRUE(process_.ListHome("staging").empty());
}

TEST_F(TransactionTest, AMoveThatCannotBeDoneFailsBeforeTheCommitPoint) {
  const Contents before = {{"a", "/w/a"}, {"/w/a/0", "a"}, {"/w/b/0", "b"}, {"/far/0", "far"}};
  process_.Fill(before);
  for (const char* target : {"/w/b", "/w/b/0", "/w/b/0/c", "/w/a/inside", "/far/a"}) {
    {
      Transaction transaction(process_.warehouse, Locks({"a"}));
      DropTable(transaction, "a");
      transaction.Move("/w/a", target);
      EXPECT_THROW(transaction.Commit(), UserError) << target;
    }
    EXPECT_EQ(process_.Read(), before) << target;
  }
}

TEST_F(TransactionTest, RemoveSparesWhatAnotherTablePointsTo) {
  process_.Fill({{"a", "/w/a"}, {"b", "/w/a"}, {"/w/a/0", "shared"}});
  Transaction transaction(process_.warehouse, Locks({"a"}));
  DropTable(transaction, "a");
  transaction.Remove("/w/a");
  EXPECT_EQ(transaction.Commit(), std::vector<std::string>{"/w/a"});
  EXPECT_EQ(process_.Read(), (Contents{{"b", "/w/a"}, {"/w/a/0", "shared"}}));
}

TEST_F(TransactionTest, RemoveKnowsTheStoreByItsLocalNameToo) {
  process_.Fill({{"b", fs::LocalPath(process_.disk.NativePath("/w/a/b"))}, {"/w/a/0", "a"}, {"/w/a/b/0", "b"}});
  Transaction transaction(process_.warehouse, Locks({"a"}));
  transaction.Remove("/w/a");
  EXPECT_EQ(transaction.Commit(), std::vector<std::string>{"/w/a/b"});
  EXPECT_FALSE(process_.disk.Stat("/w/a/0"));
}

TEST_F(TransactionTest, LongNamesNeverFailAfterTheCommitPoint) {
  const std::string longest(255, 'x');
  for (int round = 0; round < 2; ++round) {
    Transaction transaction(process_.warehouse, Locks({"a"}));
    transaction.Append("/w/a", process_.Stage(transaction, "/w/a", {{longest, "rows"}}));
    transaction.Commit();
  }
  EXPECT_THROW(Overwrite("/w/a/new/" + longest + "x", "rows"), UserError);
  EXPECT_EQ(process_.Read().size(), 2);
}

TEST_F(TransactionTest, ACommitThatCannotBeCompletedStopsOnlyItsOwnTables) {
  process_.Fill({{"/w/a/0", "old"}});
  for (int changes = 0; process_.catalog->Intents().empty(); ++changes) {
    process_.disk.changes_left = changes;
    EXPECT_THROW(Overwrite("/w/a", "new"), UserError);
  }
  EXPECT_NO_THROW(Transaction(process_.warehouse, Locks({"b"})));
  EXPECT_THROW(Transaction(process_.warehouse, Locks({}, {"a"})), UserError);
  process_.disk.changes_left = -1;
  EXPECT_EQ(process_.Read(), (Contents{{"/w/a/0", "new"}}));
}

TEST_F(TransactionTest, RecoverySparesANewFileThatHasTheNameAndInodeOfADeletedOne) {
  process_.Fill({{"/far/x", "loaded"}});
  const std::string native = process_.disk.NativePath("/far/x");
  const int64_t birth = fs::BirthTime(native);
  if (birth == 0) GTEST_SKIP() << "this file system keeps no times of birth";
  const Intent intent{
      "id", Locks({"a"}), {{Step::Kind::kDiscard, "/far/x", process_.disk.Stat("/far/x")->id, "/far/x"}}};
  Record(process_.warehouse, intent);
  // The step is taken, and its process dies. Ext4 gives the next file the inode that has just become free.
  while (fs::BirthTime(native) == birth) {
    process_.disk.Remove("/far/x");
    process_.Fill({{"/far/x", "the next delivery"}});
  }
  EXPECT_EQ(process_.Read(), (Contents{{"/far/x", "the next delivery"}}));
}

TEST_F(TransactionTest, OverwritingTheFolderAroundTheHomeSparesIt) {
  Process inner(home_.path() + "/home");
  inner.Fill({{"a", "/w/a"}, {"/w/a/0", "rows"}});
  Transaction transaction(inner.warehouse, Locks({"b"}));
  transaction.Clear(fs::LocalPath(home_.path()));
  transaction.Commit();
  EXPECT_EQ(inner.Read(), (Contents{{"a", "/w/a"}, {"/w/a/0", "rows"}}));
}

TEST_F(TransactionTest, OverwriteKeepsPermissionsHiddenFilesAndLinks) {
  process_.Fill({{"/w/a/0", "old"}, {"/w/b/_notes", "mine"}, {"/real/0", "old"}});
  process_.disk.SetPermissions("/w/a", 0750);
  ASSERT_EQ(symlink("../real", process_.disk.NativePath("/w/link").c_str()), 0);
  for (const char* folder : {"/w/a", "/w/b", "/w/link"}) Overwrite(folder, "new");
  EXPECT_EQ(process_.disk.Stat("/w/a")->permissions, 0750);
  EXPECT_EQ(fs::ReadFile(process_.disk, "/w/b/_notes"), "mine");
  EXPECT_EQ(fs::ReadFile(process_.disk, "/real/0"), "new");
}

TEST_F(TransactionTest, TheTrashKeepsOldFilesForADay) {
  process_.Fill({{"/w/a/0", "first"}});
  Overwrite("/w/a", "second");
  const std::string first = process_.ListHome("trash").at(0).path;
  EXPECT_EQ(fs::ReadFile(process_.disk, first + "/w/a/0"), "first");

  const timeval long_ago[2] = {};
  ASSERT_EQ(utimes(process_.disk.NativePath(first).c_str(), long_ago), 0);
  Overwrite("/w/a", "third");
  ASSERT_EQ(process_.ListHome("trash").size(), 1);
  EXPECT_EQ(fs::ReadFile(process_.disk, process_.ListHome("trash")[0].path + "/w/a/0"), "second");
}

TEST_F(TransactionTest, AnOverwriteSyncsItsFileAndThreeFolders) {
  Overwrite("/w/a", "first");
  process_.disk.syncs = 0;
  Overwrite("/w/a", "second");
  EXPECT_EQ(process_.disk.syncs, 4);
}

TEST_F(TransactionTest, AnotherWritersStagingIsLeftAlone) {
  Process other(home_.path());
  Transaction running(other.warehouse, Locks({"b"}));
  running.Replace("/w/b", other.Stage(running, "/w/b", {{"0", "b"}}));
  Overwrite("/w/a", "a");
  running.Commit();
  EXPECT_EQ(process_.Read(), (Contents{{"/w/a/0", "a"}, {"/w/b/0", "b"}}));
}

TEST_F(TransactionTest, AWriterAtWorkHoldsUpOnlyOtherWriters) {
  const Transaction writer(process_.warehouse, Locks({"a"}, {"a"}));
  LockSet database;
  database.WriteDatabase("default");
  EXPECT_TRUE(MustWait(Locks({"a"})));
  EXPECT_TRUE(MustWait(database));
  EXPECT_FALSE(MustWait(Locks({}, {"a"})));
  EXPECT_FALSE(MustWait(Locks({"b"}, {"a"})));
}

TEST_F(TransactionTest, AReaderHoldsUpPublishing) {
  const Transaction reader(process_.warehouse, Locks({}, {"a"}));
  EXPECT_TRUE(MustWait(Locks({"a"})));
  EXPECT_FALSE(MustWait(Locks({}, {"a"})));
}

TEST_F(TransactionTest, WritersThatReadEachOthersTargetsLoseNoUpdate) {
  constexpr int kRounds = 15;
  process_.Fill({{"/w/a/0", ""}, {"/w/b/0", ""}});
  const auto grow = [&](const char* target, const char* source) {
    Process process(home_.path());
    const std::string folder = fs::Join("/w", target);
    for (int round = 0; round < kRounds; ++round) {
      Transaction transaction(process.warehouse, Locks({target}, {target, source}));
      const std::string longer = fs::ReadFile(process.disk, folder + "/0") + "x";
      transaction.Replace(folder, process.Stage(transaction, folder, {{"0", longer}}));
      transaction.Commit();
    }
  };
  {
    const std::jthread threads[] = {std::jthread(grow, "a", "b"), std::jthread(grow, "a", "b"),
                                    std::jthread(grow, "b", "a"), std::jthread(grow, "b", "a")};
  }
  const std::string all(2 * kRounds, 'x');
  EXPECT_EQ(process_.Read(), (Contents{{"/w/a/0", all}, {"/w/b/0", all}}));
}

}  // namespace
}  // namespace skep::commit

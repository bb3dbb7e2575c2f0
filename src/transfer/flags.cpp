#include "transfer/flags.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "base/byte_order_mark.h"
#include "base/strings.h"
#include "types/utf8.h"

namespace skep::transfer {
namespace {

struct Flag {
  std::string_view name;
  std::string_view value;  ///< Empty for a switch.
  int groups;
  std::string_view help;  ///< Empty for one that tunes Java, MapReduce or batching, and is accepted without effect.
};

constexpr auto kFlags = std::to_array<Flag>({
    {"connect", "URL", kConnectionFlags, "jdbc:mysql://host:port/database, jdbc:mariadb:... or jdbc:postgresql:..."},
    {"username", "NAME", kConnectionFlags, "the user to log in as"},
    {"password", "TEXT", kConnectionFlags, "the password, which other users of the machine can see"},
    {"password-file", "PATH", kConnectionFlags, "a file that holds the password; file:///PATH for a local one"},
    {"P", "", kConnectionFlags, "ask for the password"},
    {"schema", "NAME", kConnectionFlags, "the PostgreSQL schema"},
    {"table", "NAME", kTableFlags, "the database's table"},
    {"columns", "A,B", kTableFlags, "only these columns, in this order"},
    {"fields-terminated-by", "CHAR", kTableFlags, "the field separator; by default a comma, or \\001 for Hive"},
    {"lines-terminated-by", "CHAR", kTableFlags, "must be \\n"},
    {"enclosed-by", "CHAR", kTableFlags, "the quote around every field"},
    {"optionally-enclosed-by", "CHAR", kTableFlags, "the quote around a field that holds the separator"},
    {"escaped-by", "CHAR", kTableFlags, "the escape character"},
    {"mysql-delimiters", "", kTableFlags, "commas, backslashes and optional single quotes"},
    {"null-string", "TEXT", kTableFlags, "NULL in a text column; by default null, and '\\\\N' for Hive"},
    {"null-non-string", "TEXT", kTableFlags, "NULL in any other column"},
    {"input-fields-terminated-by", "CHAR", kTableFlags, "for reading, in place of the flag without input-"},
    {"input-lines-terminated-by", "CHAR", kTableFlags, "likewise"},
    {"input-enclosed-by", "CHAR", kTableFlags, "likewise"},
    {"input-optionally-enclosed-by", "CHAR", kTableFlags, "likewise"},
    {"input-escaped-by", "CHAR", kTableFlags, "likewise"},
    {"input-null-string", "TEXT", kTableFlags, "likewise; by default both null and \\N"},
    {"input-null-non-string", "TEXT", kTableFlags, "likewise"},
    {"hcatalog-table", "NAME", kTableFlags, "a Hive table of any format, matched by column names"},
    {"hcatalog-database", "NAME", kTableFlags, "its database"},
    {"hcatalog-partition-keys", "A,B", kTableFlags, "its partition keys"},
    {"hcatalog-partition-values", "X,Y", kTableFlags, "their values"},
    {"hive-partition-key", "NAME", kTableFlags, "the partition key"},
    {"hive-partition-value", "TEXT", kTableFlags, "its value"},
    {"num-mappers", "N", kTableFlags, "or -m: the most connections that an import reads through; by default 4"},
    {"map-column-java", "A=String", kTableFlags, "import columns as String, Integer, Long, Float, Double or Boolean"},
    {"query", "SQL", kQueryFlags, "or -e: the statement to run"},
    {"where", "SQL", kImportFlags, "only the rows that meet this condition"},
    {"split-by", "COLUMN", kImportFlags, "a number or time to share out rows by; by default the primary key"},
    {"boundary-query", "SQL", kImportFlags, "gives the least and the greatest value of that column"},
    {"relaxed-isolation", "", kImportFlags, "read in parallel even where that cannot be from one snapshot"},
    {"target-dir", "PATH", kImportFlags, "the folder to write"},
    {"warehouse-dir", "PATH", kImportFlags, "the folder above it"},
    {"delete-target-dir", "", kImportFlags, "replace the folder once the import has succeeded"},
    {"append", "", kImportFlags, "add to the folder"},
    {"incremental", "MODE", kImportFlags, "append or lastmodified"},
    {"check-column", "COLUMN", kImportFlags, "the column that tells new rows"},
    {"last-value", "VALUE", kImportFlags, "where the last import ended"},
    {"merge-key", "COLUMN", kImportFlags, "new rows replace the old ones with the same key"},
    {"as-textfile", "", kImportFlags, "write text; the default"},
    {"as-parquetfile", "", kImportFlags, "write Parquet"},
    {"as-avrodatafile", "", kImportFlags, "write Avro"},
    {"compress", "", kImportFlags, "or -z: compress, by default with gzip"},
    {"compression-codec", "NAME", kImportFlags, "gzip, bzip2, deflate, snappy, lz4, zstd, lzop or a Hadoop class"},
    {"hive-import", "", kImportFlags, "into a Hive table, which is created if it is missing"},
    {"hive-table", "NAME", kImportFlags, "that table; by default named as the source"},
    {"hive-database", "NAME", kImportFlags, "its database"},
    {"hive-overwrite", "", kImportFlags, "replace the table or partition"},
    {"create-hive-table", "", kImportFlags, "fail if the table exists"},
    {"external-table-dir", "PATH", kImportFlags, "create it as an external table there"},
    {"map-column-hive", "A=TYPE", kImportFlags, "create it with these types"},
    {"hive-drop-import-delims", "", kImportFlags, "drop \\n, \\r and \\001 from text"},
    {"hive-delims-replacement", "TEXT", kImportFlags, "or replace them"},
    {"create-hcatalog-table", "", kImportFlags, "create the --hcatalog-table"},
    {"drop-and-create-hcatalog-table", "", kImportFlags, "replace it"},
    {"hcatalog-storage-stanza", "HIVEQL", kImportFlags, "such as 'stored as orc'"},
    {"exclude-tables", "A,B", kImportFlags, "those that import-all-tables leaves out"},
    {"export-dir", "PATH", kExportFlags, "a folder or file of text, Parquet, ORC or Avro"},
    {"update-key", "A,B", kExportFlags, "update the rows that match in these columns"},
    {"update-mode", "MODE", kExportFlags, "updateonly, or allowinsert to add the rest"},

    {"driver", "CLASS", kConnectionFlags},
    {"connection-manager", "CLASS", kConnectionFlags},
    {"default-character-set", "NAME", kConnectionFlags},
    {"hadoop-home", "PATH", kConnectionFlags},
    {"hadoop-mapred-home", "PATH", kConnectionFlags},
    {"skip-dist-cache", "", kConnectionFlags},
    {"temporary-rootdir", "PATH", kConnectionFlags},
    {"throw-on-error", "", kConnectionFlags},
    {"verbose", "", kConnectionFlags},
    {"bindir", "PATH", kTableFlags},
    {"class-name", "NAME", kTableFlags},
    {"direct", "", kTableFlags},
    {"hcatalog-home", "PATH", kTableFlags},
    {"hive-home", "PATH", kTableFlags},
    {"mapreduce-job-name", "NAME", kTableFlags},
    {"outdir", "PATH", kTableFlags},
    {"package-name", "NAME", kTableFlags},
    {"validate", "", kTableFlags},
    {"autoreset-to-one-mapper", "", kImportFlags},
    {"direct-split-size", "N", kImportFlags},
    {"fetch-size", "N", kImportFlags},
    {"inline-lob-limit", "N", kImportFlags},
    {"split-limit", "N", kImportFlags},
    {"batch", "", kExportFlags},
    {"clear-staging-table", "", kExportFlags},
    {"staging-table", "NAME", kExportFlags},
});

constexpr auto kUnsupportedPrefixes =
    std::to_array<std::string_view>({"accumulo-", "as-sequencefile", "call", "column-family", "connection-param-file",
                                     "hbase-", "jar-file", "password-alias"});

const Flag* FindFlag(std::string_view name) {
  if (name == "m") name = "num-mappers";
  if (name == "e") name = "query";
  if (name == "z") name = "compress";
  const auto* found = std::ranges::find(kFlags, name, &Flag::name);
  return found == kFlags.end() ? nullptr : found;
}

/// Any number of dashes will do, as will the long ones that blogs print.
std::string_view WithoutDashes(std::string_view word) {
  for (const std::string_view dash : {"-", "–", "—"}) {
    if (word.starts_with(dash)) return WithoutDashes(word.substr(dash.size()));
  }
  return word;
}

/// `name=value`, `m4` or `Dname=value` as a name and a value.
std::pair<std::string_view, std::optional<std::string_view>> CutFlag(std::string_view text) {
  const bool is_joined = text.size() > 1 && (text[0] == 'D' || (text[0] == 'm' && std::isdigit(text[1]) != 0));
  if (is_joined) return {text.substr(0, 1), text.substr(1)};
  const size_t equals = text.find('=');
  if (equals == text.npos) return {text, std::nullopt};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

const Flag& RequireFlag(std::string_view name, std::string_view tool, int groups) {
  const Flag* flag = FindFlag(name);
  if (flag != nullptr && (flag->groups & groups) != 0) return *flag;
  if (flag != nullptr) throw Failure("`sqoop {}` does not take --{}", tool, flag->name);
  if (std::ranges::any_of(kUnsupportedPrefixes, [&](std::string_view start) { return name.starts_with(start); })) {
    throw NotSupported(fmt::format("Sqoop's --{}", name));
  }
  // People write MySQL's -pSECRET, or quote a flag together with its value.
  name = name.starts_with('p') && !name.starts_with("pa") ? "p..." : name.substr(0, name.find(' '));
  std::vector<std::string> names;
  for (const Flag& known : kFlags) names.emplace_back(known.name);
  const std::string near = DidYouMean(name, names);
  throw Failure("unknown flag --{}", name).WithHint(near.empty() ? fmt::format("see `sqoop help {}`", tool) : near);
}

std::string_view Unquote(std::string_view text, char quote) {
  const bool is_quoted = text.size() >= 2 && text.front() == quote && text.find(quote, 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// A word on each line. A backslash continues it on the next.
void ReadOptionsFile(const std::string& path, std::vector<std::string>& words) {
  std::ifstream file(path);
  if (!file) throw Failure("cannot read the options file {}", path);
  std::string word;
  for (std::string line; std::getline(file, line);) {
    const std::string_view text = Trim(WithoutByteOrderMark(line));
    if (text.empty() || text.starts_with('#')) continue;
    word += text;
    if (word.ends_with('\\')) {
      word.pop_back();
      continue;
    }
    const bool is_quoted = word.size() >= 2 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0];
    words.push_back(is_quoted ? word.substr(1, word.size() - 2) : word);
    word.clear();
  }
}

}  // namespace

Flags::Flags(std::string_view tool, int groups, std::span<const std::string> words) : tool_(tool) {
  std::string previous = tool_;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = Trim(words[i]);
    const std::string_view text = WithoutDashes(word);
    if (text.empty()) continue;  // Sqoop's `--` comes before the flags of one database, such as --schema.
    // The word itself stays out of the message, since it may be the second half of a password.
    if (text == word)
      throw Failure("a word after `{}` belongs to no flag", previous).WithHint("quote a value with spaces");
    auto [name, value] = CutFlag(WithoutDashes(word.find('=') == word.npos ? word : words[i]));
    const Flag* flag = name == "D" ? nullptr : &RequireFlag(name, tool, groups);
    previous = flag != nullptr ? fmt::format("--{}", flag->name) : "-D";
    if (!value && (flag == nullptr || !flag->value.empty())) {
      ++i;
      const bool is_missing = i == words.size() || (words[i].starts_with("--") && FindFlag(words[i].substr(2)));
      if (is_missing) throw Failure("{} needs a value", previous);
      value = words[i];
    }
    if (value && !IsValidUtf8(*value))
      throw Failure("the value of {} is not UTF-8", previous).WithHint("save the script or options file as UTF-8");
    if (flag != nullptr) {
      Set(flag->name, std::string(Unquote(value.value_or(""), '"')));
    } else if (const auto [key, setting] = CutFlag(*value); setting) {
      settings_[std::string(key)] = *setting;
    }
  }
}

std::optional<std::string_view> Flags::Find(std::string_view name) const {
  if (FindFlag(name) == nullptr) throw InternalError("there is no flag --{}", name);
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

std::string Flags::Text(std::string_view name, std::string_view fallback) const {
  return std::string(Find(name).value_or(fallback));
}

std::string Flags::Require(std::string_view name) const {
  if (Text(name).empty()) throw Failure("`sqoop {}` needs a value for --{}", tool_, name);
  return Text(name);
}

std::vector<std::string> Flags::List(std::string_view name) const {
  std::vector<std::string> items;
  for (const std::string_view item : SplitAt(Find(name).value_or(""), ',')) {
    if (!Trim(item).empty()) items.emplace_back(Trim(item));
  }
  return items;
}

Properties Flags::Pairs(std::string_view name) const {
  Properties pairs;
  std::string* value = nullptr;
  for (const std::string& item : List(name)) {
    if (const size_t equals = item.find('='); equals != item.npos) {
      value = &(pairs[ToLower(Trim(item.substr(0, equals)))] = Trim(item.substr(equals + 1)));
      // Sqoop wants the comma of DECIMAL(9,2) written as in a URL.
      if (const size_t comma = ToUpper(*value).find("%2C"); comma != item.npos) value->replace(comma, 3, ",");
    } else if (value != nullptr) {
      *value += "," + item;
    } else {
      throw Failure("--{} takes pairs such as `column=type`, not `{}`", name, item);
    }
  }
  return pairs;
}

void Flags::RefuseBoth(std::string_view a, std::string_view b) const {
  if (Has(a) && Has(b)) throw Failure("--{} and --{} cannot be used together", a, b);
}

std::vector<std::string> Flags::Words() const {
  std::vector<std::string> words;
  for (const auto& [key, value] : settings_) words.push_back(fmt::format("-D{}={}", key, value));
  for (const auto& [name, value] : values_) {
    words.push_back(FindFlag(name)->value.empty() ? "--" + name : fmt::format("--{}={}", name, value));
  }
  return words;
}

std::string DescribeFlags(int groups) {
  std::string text;
  for (const Flag& flag : kFlags) {
    if ((flag.groups & groups) == 0 || flag.help.empty()) continue;
    const std::string usage = fmt::format("{}{} {}", flag.name.size() == 1 ? "-" : "--", flag.name, flag.value);
    text += fmt::format("  {:37}{}\n", usage, flag.help);
  }
  return text;
}

std::vector<std::string> ExpandOptionsFiles(std::span<const std::string> words) {
  std::vector<std::string> expanded;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] != "--options-file") {
      expanded.push_back(words[i]);
    } else if (++i < words.size()) {
      ReadOptionsFile(words[i], expanded);
    } else {
      throw Failure("--options-file needs a value");
    }
  }
  return expanded;
}

}  // namespace skep::transfer

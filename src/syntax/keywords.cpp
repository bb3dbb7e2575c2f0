#include "syntax/keywords.h"

#include "base/strings.h"

namespace skep::syntax {
namespace {

// Each word has a space on both sides.
constexpr std::string_view kReserved =
    " all and as between by case cross distinct else exists false from full group having in inner insert intersect "
    "into is join lateral left like not null or order right select table then true union when where with ";

constexpr std::string_view kFirstWords =
    " add alter analyze create delete desc describe dfs drop explain insert load merge msck restore select set show "
    "source truncate undrop update use with ";

constexpr std::string_view kOtherKeywords =
    " bigint boolean buckets cascade cluster clustered collection columns comment database databases decimal "
    "delimited directory distribute double except extended external fields following format formatted function "
    "functions history inpath interval limit local location outer overwrite parquet partition partitioned partitions "
    "preceding rename repair replace serde serdeproperties sort stored string tables tablesample tblproperties "
    "temporary terminated textfile timestamp unbounded values varchar view window ";

bool Contains(std::string_view words, std::string_view word) {
  if (word.empty()) return false;
  for (size_t at = words.find(word, 1); at != std::string_view::npos; at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

}  // namespace

bool IsReserved(std::string_view word) { return Contains(kReserved, word); }

bool StartsStatement(std::string_view word) { return Contains(kFirstWords, word); }

std::vector<std::string> CommonKeywords() {
  std::vector<std::string> keywords;
  for (const std::string_view words : {kReserved, kFirstWords, kOtherKeywords}) {
    for (const std::string_view word : SplitAt(Trim(words), ' ')) keywords.push_back(ToUpper(word));
  }
  return keywords;
}

}  // namespace skep::syntax

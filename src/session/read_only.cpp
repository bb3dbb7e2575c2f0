#include "session/read_only.h"

#include <algorithm>

#include "base/strings.h"

namespace skep::session::read_only {
namespace {

constexpr std::string_view kFunctions =
    "! != % & * + - / < <= <=> <> = == > >= ^ abs acos add_months aes_decrypt aes_encrypt and array array_contains "
    "ascii asin assert_true atan avg base64 between bigint bin binary boolean bround case cbrt ceil ceiling "
    "char_length character_length chr coalesce collect_list collect_set concat concat_ws context_ngrams conv corr cos "
    "count covar_pop covar_samp crc32 create_union cume_dist current_database current_date current_timestamp "
    "current_user date date_add date_format date_sub datediff datetime_legacy_hybrid_calendar day dayofmonth "
    "dayofweek decimal decode degrees dense_rank div double e elt encode exp explode extract_union factorial field "
    "find_in_set first_value float floor floor_day floor_hour floor_minute floor_month floor_quarter floor_second "
    "floor_week floor_year format_number from_unixtime from_utc_timestamp get_json_object greatest grouping hash hex "
    "histogram_numeric hour if in index initcap inline instr int internal_interval interval_day_time "
    "interval_year_month isfalse isnotfalse isnotnull isnottrue isnull istrue json_tuple lag last_day last_value "
    "lcase lead least length levenshtein like likeall likeany ln locate log log10 log2 logged_in_user lower lpad "
    "ltrim map map_keys map_values mask mask_first_n mask_hash mask_last_n mask_show_first_n mask_show_last_n max md5 "
    "min minute mod month months_between murmur_hash named_struct negative next_day ngrams not ntile nullif nvl "
    "octet_length or parse_url parse_url_tuple parse_user_agent percent_rank percentile percentile_approx pi pmod "
    "posexplode positive "
    "pow power printf quarter radians rand rank regexp regexp_extract regexp_replace regr_avgx regr_avgy regr_count "
    "regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy repeat replace replicate_rows reverse rlike round "
    "row_number rpad rtrim second sentences sha sha1 sha2 shiftleft shiftright shiftrightunsigned sign sin size "
    "smallint sort_array sort_array_by soundex space split sqrt stack std stddev stddev_pop stddev_samp str_to_map "
    "string struct substr substring substring_index sum tan timestamp tinyint to_date to_epoch_milli "
    "to_unix_timestamp to_utc_timestamp translate trim trunc ucase url_decode url_encode url_params udftoboolean "
    "udftobyte udftodouble udftofloat "
    "udftointeger udftolong udftoshort udftostring unbase64 unhex unix_timestamp upper uuid var_pop var_samp variance "
    "version weekofyear when width_bucket xpath xpath_boolean xpath_double xpath_float xpath_int xpath_long "
    "xpath_number xpath_short xpath_string year | || ~ ";

/// Keys that start with one of these shape a result, or tune an engine that Skep does not have.
constexpr std::string_view kSettings =
    "hive.auto. hive.autogen. hive.cbo. hive.cli. hive.compat hive.compute. hive.decode.partition.name "
    "hive.display. hive.exec.dynamic. hive.exec.max. hive.exec.mode. hive.exec.parallel hive.exec.reducers. "
    "hive.fetch. hive.groupby. hive.int.timestamp. hive.lazysimple. hive.local.time.zone hive.map. hive.mapjoin. "
    "hive.mapred. hive.optimize. hive.orderby. hive.query.name hive.query.timeout.seconds hive.resultset. "
    "hive.server2.thrift.resultset. hive.strict. hive.support.quoted.identifiers hive.tez. hive.variable. "
    "hive.vectorized. mapred.job. mapred.reduce. mapreduce.job. skep.on.bad.value tez.queue.name ";

}  // namespace

bool Allows(const syntax::Statement& statement) {
  using namespace syntax;
  if (const auto* explain = std::get_if<Explain>(&statement.node)) return Allows(*explain->statement);
  return IsOneOf<QueryStatement, UseDatabase, CreateMacro, DropMacro, ShowDatabases, ShowTables, ShowTableStatus,
                 ShowColumns, ShowPartitions, ShowFunctions, ShowCreateTable, ShowCreateDatabase, ShowTableProperties,
                 ShowActivity, ShowHistory, DescribeDatabase, DescribeTable, DescribeFunction>(statement);
}

bool Allows(syntax::CommandKind command) {
  using enum syntax::CommandKind;
  return command == kSql || command == kSet || command == kReset || command == kList;
}

bool AllowsFunction(std::string_view name) {
  static const std::vector<std::string_view> kNames = SplitAt(Trim(kFunctions), ' ');
  return std::ranges::find(kNames, name) != kNames.end();
}

bool AllowsSetting(std::string_view name) {
  if (name.starts_with("hivevar:")) return true;
  if (constexpr std::string_view kPrefix = "hiveconf:"; name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
  // Scripts use settings as variables, and no program's key is a single word.
  if (name.find_first_of(".:") == std::string_view::npos) return true;
  return std::ranges::any_of(SplitAt(Trim(kSettings), ' '),
                             [&](std::string_view key) { return name.starts_with(key); });
}

UserError Refusal(std::string_view action, SourceSpan span) {
  return {ErrorCode::kGeneric, span, "permission denied: a read-only account cannot {}", action};
}

}  // namespace skep::session::read_only

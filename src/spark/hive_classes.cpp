// Spark's own text and maths functions differ from Hive's in many corners, so these run as Hive's classes inside Spark.
// Functions of dates are missing because Hive 3 changed them.

#include <array>

#include "spark/java_calls.h"

namespace skep::spark {
namespace {

constexpr auto kClasses = std::to_array<Entry>({
    {"aes_decrypt", "generic.GenericUDFAesDecrypt"},
    {"aes_encrypt", "generic.GenericUDFAesEncrypt"},
    {"ascii", "UDFAscii"},
    {"chr", "UDFChr"},
    {"concat_ws", "generic.GenericUDFConcatWS"},
    {"conv", "UDFConv"},
    {"decode", "generic.GenericUDFDecode"},
    {"encode", "generic.GenericUDFEncode"},
    {"field", "generic.GenericUDFField"},
    {"find_in_set", "UDFFindInSet"},
    {"format_number", "generic.GenericUDFFormatNumber"},
    {"get_json_object", "UDFJson"},
    {"hash", "generic.GenericUDFHash"},
    {"initcap", "generic.GenericUDFInitCap"},
    {"levenshtein", "generic.GenericUDFLevenshtein"},
    {"like", "UDFLike"},
    {"locate", "generic.GenericUDFLocate"},
    {"log", "UDFLog"},
    {"lpad", "generic.GenericUDFLpad"},
    {"mask", "generic.GenericUDFMask"},
    {"mask_first_n", "generic.GenericUDFMaskFirstN"},
    {"mask_last_n", "generic.GenericUDFMaskLastN"},
    {"mask_show_first_n", "generic.GenericUDFMaskShowFirstN"},
    {"mask_show_last_n", "generic.GenericUDFMaskShowLastN"},
    {"parse_url", "UDFParseUrl"},
    {"printf", "generic.GenericUDFPrintf"},
    {"rand", "UDFRand"},
    {"regexp_extract", "UDFRegExpExtract"},
    {"regexp_replace", "UDFRegExpReplace"},
    {"replace", "UDFReplace"},
    {"rlike regexp", "generic.GenericUDFRegExp"},
    {"rpad", "generic.GenericUDFRpad"},
    {"sentences", "generic.GenericUDFSentences"},
    {"sort_array_by", "generic.GenericUDFSortArrayByField"},
    {"soundex", "generic.GenericUDFSoundex"},
    {"split", "generic.GenericUDFSplit"},
    {"str_to_map", "generic.GenericUDFStringToMap"},
    {"substr substring", "UDFSubstr"},
    {"substring_index", "generic.GenericUDFSubstringIndex"},
    {"translate", "generic.GenericUDFTranslate"},
    {"unbase64", "UDFUnbase64"},
    {"xpath", "xml.GenericUDFXPath"},
    {"xpath_boolean", "xml.UDFXPathBoolean"},
    {"xpath_double xpath_number", "xml.UDFXPathDouble"},
    {"xpath_float", "xml.UDFXPathFloat"},
    {"xpath_int", "xml.UDFXPathInteger"},
    {"xpath_long", "xml.UDFXPathLong"},
    {"xpath_short", "xml.UDFXPathShort"},
    {"xpath_string", "xml.UDFXPathString"},
});

}  // namespace

std::string HiveClassOf(std::string_view function) {
  const std::string_view name = Lookup(kClasses, function);
  return name.empty() ? "" : "org.apache.hadoop.hive.ql.udf." + std::string(name);
}

}  // namespace skep::spark

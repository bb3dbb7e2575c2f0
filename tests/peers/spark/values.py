"""Awkward values, and expressions over them, on which Spark's own functions differ from Hive's."""

import itertools
import random

NULL = "\\N"
TEXTS = [
    *("", " ", "a", " Ab c ", "北京 欢迎", "😀x😀", "ß İ ΑΣ", "a,b,,c,", "k:1,k:2,j", "10%_", "a\\b", "it's", "${x}"),
    *("12", "-7", "+3", " 42 ", "1.9", "-0.5", "1e3", "300", "99999999999", "NaN", "true", "OFF", "0", "ff", "1.2.3.4"),
    *('{"a":1.50,"b":[1,{"c":"中"}],"a2":null}', '{"a":"x","a":"y"}', '{"a":', "http://u@h.cn:80/p?q=1&r=%20#f", NULL),
]
INTS = ["0", "1", "-1", "2", "-3", "7", "127", "128", "256", "2147483647", "-2147483648", NULL]
SMALL = ["0", "1", "-1", "2", "-2", "3", "5", NULL]
BIGS = ["0", "-1", "5", "1500000000123", "9223372036854775807", "-9223372036854775808", NULL]
DOUBLES = ["0.0", "-0.0", "0.5", "-2.5", "1.005", "1.0E7", "1.0E-4", "123456.789", "1.0E300", "NaN", "-Infinity", NULL]
DECIMALS = ["0", "1.50", "-2.25", "100", "0.0001", "99999999.9999", "-0.5", NULL]
WIDE = ["0", "0.0000000001", "-1.5", "1234567890123456789012345678.0123456789", "3", NULL]
DATES = ["2020-02-29", "2019-01-31", "2021-12-31", "1970-01-01", "1999-04-30", "2021-01-03", "9999-12-01", NULL]
TIMES = ["2020-02-29 23:59:59.5", "2019-03-10 02:30:00", "2019-11-03 01:30:00.000001", "1986-05-04 02:00:00", NULL]
TIME_TEXTS = ["2020-02-29", "2020-1-5", "2020-01-31 10:00:00", "2020-01-31 10:00:00.120", "soon", "", NULL]

COLUMNS = {
    "s STRING": TEXTS,
    "t STRING": ["", ",", "a", "1", "北", "b,", NULL],
    "c CHAR(4)": ["a", "ab  ", "北京欢迎你", "", NULL],
    "v VARCHAR(3)": ["a ", "abcd", "北京欢迎", NULL],
    "y TINYINT": ["0", "127", "-128", "3", NULL],
    "i INT": INTS,
    "n INT": SMALL,
    "b BIGINT": BIGS,
    "f FLOAT": ["0.0", "1.1", "-2.5", "3.0E10", NULL],
    "d DOUBLE": DOUBLES,
    "m DECIMAL(12,4)": DECIMALS,
    "w DECIMAL(38,10)": WIDE,
    "o BOOLEAN": ["true", "false", NULL],
    "day DATE": DATES,
    "ts TIMESTAMP": TIMES,
    "tt STRING": TIME_TEXTS,
    "a ARRAY<STRING>": ["x|y|x", "", "b|\\N|a", NULL],
    "p MAP<STRING,INT>": ["b=1|a=2", "a=1|a=2", "a", "", NULL],
    "r STRUCT<x:INT,y:STRING>": ["1|a", "2", "|", NULL],
}
TABLE = f"""CREATE TABLE e (id INT, {", ".join(COLUMNS)}) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'
    COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY '='"""


def lines(count=400):
    generator = random.Random(1)
    return "".join("\t".join([str(n), *map(generator.choice, COLUMNS.values())]) + "\n" for n in range(count))


def each(patterns, *choices):
    return [pattern.format(*choice) for pattern in patterns for choice in itertools.product(*choices)]


NUMBERS = ["y", "i", "b", "f", "d", "m", "w"]

# Each group is one query, which Spark must run.
EXPRESSIONS = [
    ["width_bucket(m, -3, 2.5, 7)", "width_bucket(n, 4, -1, 3)", "width_bucket(f, 0, 2, n * n + 1)"],
    [f"hash(1, {column.split()[0]})" for column in COLUMNS if column[0] != "w"],
    ["murmur_hash(s)", "murmur_hash(i, c)", "murmur_hash(b)", "murmur_hash(CAST(i AS SMALLINT), v)", "ts - day"],
    [column.split()[0] for column in COLUMNS],
    each(["{0} + {0}", "{0} - n", "{0} / n", "{0} % n", "pmod({0}, n)", "-{0}"], NUMBERS),
    each(
        ["abs({0})", "sign({0})", "round({0})", "round({0}, 2)", "bround({0}, -1)", "floor({0})", "ceil({0})"], NUMBERS
    ),
    [
        "b div n",
        "m / w",
        "m * m",
        "CAST(m AS DECIMAL(38,10)) * m",
        "y * y",
        "b * b",
        "f * f",
        "pmod(y, y - 1Y)",
        "i & b",
        "i | n",
        "y ^ y",
        "~y",
        "shiftleft(i, i)",
        "factorial(n)",
    ],
    ["shiftright(b, n)", "shiftrightunsigned(i, n)", "greatest(i, n, d)", "least(s, t)", "bin(b)", "hex(b)", "hex(s)"],
    each(["round({0}(d), 9)"], ["sqrt", "ln", "log2", "log10", "asin", "acos", "atan", "sin", "degrees", "radians"]),
    [
        "round(log(n, d), 9)",
        "pow(n, n)",
        "conv(nullif(s, ''), 16, -2)",
        "unhex(s) IS NULL",
        "hash(s, i, d)",
        "format_number(m, 2)",
    ],
    each(["CAST({0} AS {1})"], [*NUMBERS, "o", "s"], ["TINYINT", "INT", "BIGINT", "BOOLEAN", "STRING", "VARCHAR(2)"]),
    each(["CAST({0} AS {1})"], [*NUMBERS, "o", "s", "ts"], ["FLOAT", "DOUBLE", "DECIMAL(6,2)", "DECIMAL(38,18)"]),
    each(["CAST({0} AS {1})"], ["day", "ts", "tt"], ["DATE", "TIMESTAMP", "STRING", "CHAR(12)", "INT", "BOOLEAN"]),
    ["CAST(i AS TIMESTAMP)", "CAST(m AS TIMESTAMP)", "hex(CAST(c AS BINARY))", "CAST(CAST(s AS BINARY) AS STRING)"],
    each(["{0}(s)"], ["length", "octet_length", "upper", "lower", "initcap", "trim", "ltrim", "rtrim", "reverse"]),
    each(["{0}(s)"], ["ascii", "md5", "sha1", "crc32", "base64", "mask", "mask_last_n"]) + ["chr(i)", "sha2(s, 256)"],
    [
        "substr(s, n)",
        "substr(s, 2, length(s) - 2)",
        "substr(s, n, n)",
        "locate(t, s, n)",
        "instr(s, t)",
        "find_in_set(t, s)",
        "repeat(t, n)",
    ],
    [
        "lpad(s, 6, 'xy')",
        "rpad(s, 3, 'x')",
        "replace(s, nullif(t, ''), 'Z')",
        "translate(s, 'ab,', 'X')",
        "elt(n, s, t)",
    ],
    ["substring_index(s, t, n)", "concat(s, c, i)", "concat(c, c)", "concat_ws(t, s, a, v)", "upper(c)", "length(c)"],
    ["s LIKE '%a%'", "s LIKE '_0\\%_'", "s LIKE t", "s RLIKE '^\\\\d+$'", "s RLIKE t", "levenshtein(s, t)"],
    ["regexp_extract(s, '(\\\\w)(,)?', 2)", "regexp_replace(s, '(\\\\d)', '<$1>')", "split(s, ',')", "split(t, '')"],
    ["split(s, '\\\\.')[1]", "str_to_map(s)", "parse_url(s, 'HOST')", "parse_url(s, 'QUERY', 'r')", "field(t, s, 'a')"],
    [
        "get_json_object(s, '$.a')",
        "get_json_object(s, '$.b')",
        "get_json_object(s, '$.b[1].c')",
        "printf('%s|%5d', s, i)",
    ],
    ["c = 'a'", "c = v", "v < s", "s = i", "d = d", "d > f", "m = w", "i IN (1, NULL)", "s <=> t", "day < ts"],
    ["'it''s \\\\ ${env:NOTHING_LIKE_IT} #0 \\n'", "if(o, s, i)", "coalesce(c, v)", "nullif(i, n)", "o IS NOT TRUE"],
    ["a[n]", "p[t]", "r.y", "size(a)", "size(p)", "array_contains(a, t)", "map_keys(p)", "map_values(p)", "NULL"],
    ["sort_array(a)", "array(i, d)", "map('k', i, 'j', n, 'k', 0)", "named_struct('A', ts, 'b', day)", "array(r).x"],
    each(["{0}({1})"], ["year", "month", "day", "quarter", "weekofyear", "dayofweek", "last_day"], ["day", "ts", "tt"]),
    each(["{0}({1})"], ["hour", "minute", "second", "to_date", "unix_timestamp", "floor_week"], ["day", "ts"]),
    ["date_add(day, n)", "date_sub(tt, n)", "datediff(tt, ts)", "add_months(day, -3)", "add_months(ts, n)"],
    ["months_between(ts, day)", "next_day(day, 'mo')", "next_day(day, t)", "trunc(day, 'Q')", "trunc(day, 'mm')"],
    ["date_format(ts, 'yyyy/MM/dd HH:mm:ss.SSS u EEE w YYYY')", "from_unixtime(i)", "from_unixtime(n, 'yyyyMMdd')"],
    [
        "unix_timestamp(tt, 'yyyy-MM-dd')",
        "day - INTERVAL '1' MONTH",
        "ts + INTERVAL '36' HOUR",
        "ts + INTERVAL '1' YEAR",
    ],
    each(["{0}_utc_timestamp(ts, '{1}')"], ["from", "to"], ["Asia/Shanghai", "America/Los_Angeles", "PST"]),
]

QUERIES = [
    "SELECT n, count(*), count(DISTINCT s), sum(i), sum(b), sum(m), sum(w), avg(i), avg(m), avg(w) FROM e GROUP BY n",
    "SELECT o, min(s), max(d), min(day), max(ts), round(var_samp(n), 9), round(corr(n, y), 9) FROM e GROUP BY o",
    "SELECT percentile(n, array(0.25, 0.5)), sum(t), round(stddev(m), 3), regr_r2(1, n), regr_r2(n, 1) FROM e",
    "SELECT o, collect_list(t), collect_set(n) FROM e GROUP BY o",
    "SELECT o, collect_list(id) FROM (SELECT * FROM e ORDER BY n DESC, s, id) sorted GROUP BY o",
    "SELECT o, y, grouping__id, count(*) FROM e GROUP BY o, y WITH CUBE",
    "SELECT o, grouping__id, count(*), sum(i) FROM e WHERE id < 0 GROUP BY o WITH ROLLUP",
    "SELECT id, rank() OVER (PARTITION BY o ORDER BY n DESC), ntile(7) OVER (ORDER BY id), "
    "lag(s, 2, 'none') OVER (ORDER BY id), last_value(n, true) OVER (ORDER BY id), count(DISTINCT t) OVER () FROM e",
    *each(
        ["SELECT id, count(*) OVER (ORDER BY {0} RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING) FROM e"], ["n", "m DESC"]
    ),
    "SELECT id, x FROM e LATERAL VIEW OUTER explode(a) t AS x",
    "SELECT id, k, z, at, x FROM e LATERAL VIEW explode(p) t AS k, z LATERAL VIEW posexplode(a) u AS at, x",
    "SELECT id, j.* FROM e LATERAL VIEW json_tuple(s, 'a', 'b') j AS a, b",
    "SELECT id, j.* FROM e LATERAL VIEW parse_url_tuple(s, 'PATH', 'QUERY:q') j AS a, b",
    "SELECT id FROM e WHERE n NOT IN (SELECT y FROM e WHERE y IS NOT NULL) AND i IN (SELECT n FROM e)",
    "SELECT id, n IN (SELECT y FROM e), n NOT IN (SELECT y FROM e WHERE y >= 0), (SELECT max(id) FROM e) FROM e",
    "SELECT id FROM e WHERE EXISTS (SELECT 1 FROM e other WHERE other.i = e.n AND other.id > e.id)",
    "SELECT l.id, r.id FROM e l FULL JOIN e r ON l.c = r.v AND l.id = r.id + 1",
    "SELECT n FROM e INTERSECT ALL SELECT i FROM e",
    "SELECT id, d FROM e ORDER BY d DESC, id LIMIT 3, 40",
]

# Spark may give the native answer for these values of `x`, or stop at them.
ODD_TEXTS = [
    ".5",
    "1.",
    "\t1",
    "1 2",
    "１２",
    "0x1F",
    "1d",
    "inf",
    "-nan",
    "1e400",
    "1e-",
    "-",
    "2020-02-30",
    "2020-13-01",
]
ODD_TEXTS += ["2020", "2020-01", "20200131", "2020-01-31T10:00:00", "2020-01-31 10:00", "0001-01-01", "1500-03-01"]
ODD_TEXTS += [" 2020-01-31", "2020-01-31 10:00:00.123456789", "2020-01-31 10:00:00 UTC", "1969-12-31 23:59:59.5"]
OVER_ODD_TEXTS = [
    "CAST(x AS INT), CAST(x AS DECIMAL(10,2))",
    "CAST(x AS DOUBLE)",
    "to_date(x), year(x), CAST(x AS TIMESTAMP)",
    "unix_timestamp(x)",
]

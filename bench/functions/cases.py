"""The table, and for each family some calls in HiveQL and as DuckDB has them."""

from dataclasses import dataclass

# Each column's type in Hive, and how DuckDB makes it of the row number `i` and its hash `h`. Hardly a string repeats,
# so nothing is gained by computing a function once a distinct value.
COLUMNS = {
    "k": ("int", "(h % 100000)::int"),
    "n": ("bigint", "(h % 1000000007)::bigint"),
    "x": ("double", "(h % 100000000) / 1000.0::double + 1"),
    "price": ("decimal(12,2)", "((h % 10000000) * 0.01)::decimal(12,2)"),
    "d": ("date", "date '1990-01-01' + (h % 15000)::int"),
    "ts": ("timestamp", "timestamp '2000-01-01' + to_seconds((h % 900000000)::bigint)"),
    "seconds": ("bigint", "(h % 1700000000)::bigint"),
    "time_text": ("string", "(timestamp '2000-01-01' + to_seconds((h % 900000000)::bigint))::varchar"),
    "digits": ("string", "(h % 1000000007)::varchar"),
    "s": ("string", "format(' User{:x},item-{},Shop {} ', h % 100000000, i, h % 997)"),
    "zh": ("string", "format('用户{}在北京购买了{}件商品', h % 100000000, i % 97)"),
    "url": ("string", "format('https://site{}.example.com/item/{}?from=list&id={}', h % 9973, i, h % 1000003)"),
    "doc": ("string", """format('{{"id":{},"user":{{"name":"u{}"}},"tags":[1,2]}}', i, h % 1000003)"""),
    "tags": ("array<bigint>", "[h % 97, i % 89, h % 1009, i]::bigint[]"),
}


@dataclass(frozen=True)
class Case:
    hive: str
    duckdb: str = ""
    """If it is not written as in Hive."""
    around: str = "select max({}) from t"


def by_group(hive: str, duckdb: str = "") -> Case:
    return Case(hive, duckdb, "select max(v) from (select {} as v from t group by k) g")


def over_rows(hive: str, duckdb: str = "") -> Case:
    return Case(hive, duckdb, "select max(v) from (select {} as v from t) g")


FAMILIES = {
    "operators": [
        Case("n * 3 + k - 7"),
        Case("x * 1.5e0 + x / 3"),
        Case("n % 1000"),
        Case("price * price + price"),
        Case("n & 255 | k"),
        Case("case when k < 10 then n when x > 500 then k else 0 end"),
        Case("coalesce(nullif(k, 5), 0)"),
    ],
    "casts": [
        Case("cast(digits as bigint)", "try_cast(digits as bigint)"),
        Case("cast(digits as double)", "try_cast(digits as double)"),
        Case("cast(digits as decimal(18,2))", "try_cast(digits as decimal(18,2))"),
        Case("cast(n as string)"),
        Case("cast(x as string)"),
        Case("cast(price as double)"),
        Case("cast(time_text as timestamp)", "try_cast(time_text as timestamp)"),
        Case("cast(ts as string)"),
    ],
    "math": [
        Case("round(x, 2)"),
        Case("round(price, 1)"),
        Case("floor(x)"),
        Case("abs(n - 500)"),
        Case("sqrt(x)"),
        Case("ln(x)"),
        Case("pow(x, 1.5)"),
        Case("greatest(n, k, 5)"),
    ],
    "text": [
        Case("length(zh)"),
        Case("upper(s)"),
        Case("lower(zh)"),
        Case("trim(s)"),
        Case("substr(s, 3, 10)"),
        Case("substr(zh, 3, 10)"),
        Case("concat(s, '-', digits)"),
        Case("concat_ws('-', s, digits)"),
        Case("instr(s, 'Shop')"),
        Case("replace(s, 'item', 'article')"),
        Case("lpad(digits, 14, '0')"),
        Case("reverse(s)"),
        Case("translate(s, 'abc', 'xyz')"),
        Case("s like '%item-1%Shop%'"),
        Case("printf('%d-%s', n, digits)"),
        Case("levenshtein(digits, '12345678')"),
    ],
    "patterns": [
        Case("s rlike 'item-[0-9]+5,'", "regexp_matches(s, 'item-[0-9]+5,')"),
        Case("regexp_extract(s, 'item-([0-9]+)', 1)"),
        Case("regexp_replace(s, '[0-9]+', '#')", "regexp_replace(s, '[0-9]+', '#', 'g')"),
        Case("split(s, ',')[1]", "split_part(s, ',', 2)"),
        Case("size(split(s, ','))", "len(string_split(s, ','))"),
    ],
    "time": [
        Case("year(d)"),
        Case("hour(ts)"),
        Case("weekofyear(d)"),
        Case("date_add(d, 30)", "d + 30"),
        Case("datediff(d, date '2000-01-01')", "d - date '2000-01-01'"),
        Case("last_day(d)"),
        Case("trunc(d, 'MM')", "date_trunc('month', d)::date"),
        Case("add_months(d, 1)", "(d + interval 1 month)::date"),
        Case("to_date(time_text)", "try_cast(time_text as date)"),
        Case("date_format(ts, 'yyyy/MM/dd HH')", "strftime(ts, '%Y/%m/%d %H')"),
        Case("from_unixtime(seconds)", "make_timestamp(seconds * 1000000)::varchar"),
        Case("unix_timestamp(time_text, 'yyyy-MM-dd HH:mm:ss')", "epoch(strptime(time_text, '%Y-%m-%d %H:%M:%S'))"),
    ],
    "json": [
        Case("get_json_object(doc, '$.id')", "doc ->> '$.id'"),
        Case("get_json_object(doc, '$.user.name')", "doc ->> '$.user.name'"),
        Case("get_json_object(doc, '$.tags[1]')", "doc ->> '$.tags[1]'"),
    ],
    "urls": [
        Case("parse_url(url, 'HOST')", "regexp_extract(url, '://([^/]+)', 1)"),
        Case("parse_url(url, 'QUERY', 'id')", "regexp_extract(url, '[?&]id=([^&]*)', 1)"),
    ],
    "digests": [
        Case("md5(s)"),
        Case("sha2(s, 256)", "sha256(s)"),
        Case("hex(s)"),
        Case("base64(cast(s as binary))", "base64(encode(s))"),
    ],
    "arrays": [
        Case("tags[2]", "tags[3]"),
        Case("array_contains(tags, 7L)", "list_contains(tags, 7)"),
        Case("sort_array(tags)[1]", "list_sort(tags)[2]"),
        Case("array(n, seconds)[k % 2]", "[n, seconds][k % 2 + 1]"),
        Case("map('a', n, 'b', seconds)['b']", "map{'a': n, 'b': seconds}['b']"),
        over_rows("explode(tags)", "unnest(tags)"),
    ],
    "aggregates": [
        by_group("sum(price)"),
        by_group("avg(x)"),
        by_group("min(s)"),
        by_group("count(distinct n)"),
        by_group("stddev_pop(x)"),
        by_group("corr(x, n)"),
        by_group("percentile(n, 0.5)", "quantile_cont(n, 0.5)"),
        by_group("size(collect_list(n))", "len(list(n))"),
        by_group("size(collect_list(s))", "len(list(s))"),
        by_group("size(collect_set(n % 50))", "len(list(distinct n % 50))"),
    ],
    "windows": [
        over_rows("row_number() over (partition by k order by n)"),
        over_rows("sum(n) over (partition by k order by n)"),
        over_rows("lag(n) over (partition by k order by n)"),
    ],
}

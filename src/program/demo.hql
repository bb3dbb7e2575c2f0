-- Make up 1,000,000 lines of JSON logs, over three days
CREATE TABLE cities (network INT, city STRING, region STRING);
INSERT INTO cities VALUES (0, '上海', 'East'), (1, '北京', 'North'), (2, '深圳', 'South'), (3, '杭州', 'East'),
  (4, '成都', 'West'), (5, '哈尔滨', 'North');
CREATE TEMPORARY MACRO chance(seed INT, salt INT) pmod(sin(seed + salt / 7.0D) * 43758.5453D, 1);
CREATE TABLE ods_log (line STRING) PARTITIONED BY (dt STRING);
SET hive.exec.dynamic.partition.mode=nonstrict;
WITH thousand AS (SELECT posexplode(split(space(999), ' ')) AS (n, blank)),
     numbers AS (SELECT a.n * 1000 + b.n AS n FROM thousand a CROSS JOIN thousand b),
     visits AS (SELECT n, int(30000 * pow(chance(n, 1), 2)) AS device, int(5 * pow(chance(n, 2), 2)) AS site FROM numbers)
INSERT INTO ods_log PARTITION (dt)
SELECT concat('{"ip":"10.', device DIV 5000, '.', device DIV 250 % 20, '.', device % 250, '","device":"d', device,
              '","network":"', elt(1 + int(3 * pow(chance(n, 3), 2)), '5G', 'WiFi', '4G'),
              '","url":"https://', elt(1 + site, 'video', 'shop', 'news', 'maps', 'mail'), '.example.com/?page=', n % 50, '"}'),
       elt(1 + int(3 * chance(n, 4)), '2024-04-01', '2024-04-02', '2024-04-03')
FROM visits;

-- Parse them into a partitioned ORC table
CREATE TABLE dwd_visit (device STRING, network STRING, site STRING, city STRING) PARTITIONED BY (dt STRING) STORED AS ORC;
INSERT OVERWRITE TABLE dwd_visit PARTITION (dt)
SELECT get_json_object(line, '$.device'), get_json_object(line, '$.network'),
       parse_url(get_json_object(line, '$.url'), 'HOST'), c.city, dt
FROM ods_log JOIN cities c ON c.network = int(split(get_json_object(line, '$.ip'), '\\.')[1]);

-- Visits and devices by day
SELECT dt, count(*) AS visits, count(DISTINCT device) AS devices FROM dwd_visit GROUP BY dt ORDER BY dt;

-- The cities, ranked
SELECT rank() OVER (ORDER BY visits DESC) AS place, city, region, visits,
       round(100 * visits / sum(visits) OVER (), 1) AS share
FROM (SELECT v.city, region, count(*) AS visits FROM dwd_visit v JOIN cities c ON v.city = c.city GROUP BY v.city, region) t
ORDER BY place;

-- Sites by network
SELECT site, sum(if(network = '5G', 1, 0)) AS on_5g, sum(if(network = '4G', 1, 0)) AS on_4g,
       sum(if(network = 'WiFi', 1, 0)) AS on_wifi
FROM dwd_visit GROUP BY site ORDER BY on_5g DESC;

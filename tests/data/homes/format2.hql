-- format2.tar.gz is the SKEP_HOME that the first version with format 2 wrote for format1.hql and then this script.
-- Never write it again with a later version.
CREATE TABLE shop.prices (n INT) PARTITIONED BY (day INT) STORED AS PARQUET;
INSERT INTO shop.prices PARTITION (day=1) VALUES (1);
INSERT OVERWRITE TABLE shop.prices PARTITION (day=1) VALUES (2);
INSERT INTO shop.prices PARTITION (day=2) SELECT CAST(id AS INT) FROM shop.orders WHERE id = 3;
ALTER TABLE shop.prices RENAME TO shop.rates;

-- A database in the first schema, for the token "anna". Every release must open it: never change it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE chat (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	request VARCHAR(32) NOT NULL, 
	name TEXT, 
	seat INTEGER, 
	text TEXT, 
	phrase TEXT, 
	CONSTRAINT pk_chat PRIMARY KEY (table_id, number), 
	CONSTRAINT fk_chat_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "chat" VALUES('dice',1,'6b10e593385d4b4d87d73fd5','Jörg',2,'Grüße',NULL);
CREATE TABLE grants (
	table_id VARCHAR(32) NOT NULL, 
	"key" VARCHAR(64) NOT NULL, 
	member INTEGER NOT NULL, 
	CONSTRAINT pk_grants PRIMARY KEY (table_id, "key", member), 
	CONSTRAINT fk_grants_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	CONSTRAINT fk_grants_key FOREIGN KEY("key") REFERENCES tokens ("key")
);
INSERT INTO "grants" VALUES('dice','55579b557896d0ce1764c47fed644f9b35f58bad620674af23f356d80ed0c503',1);
INSERT INTO "grants" VALUES('dice','56f802d50f72640595e9b894180ead6d029a2953eb791a21e1b4c6e09a3fce12',2);
INSERT INTO "grants" VALUES('cards','55579b557896d0ce1764c47fed644f9b35f58bad620674af23f356d80ed0c503',1);
INSERT INTO "grants" VALUES('waiting','55579b557896d0ce1764c47fed644f9b35f58bad620674af23f356d80ed0c503',1);
CREATE TABLE moves (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	notation TEXT NOT NULL, 
	request VARCHAR(32), 
	CONSTRAINT pk_moves PRIMARY KEY (table_id, number), 
	CONSTRAINT uq_moves_table_id_request UNIQUE (table_id, request), 
	CONSTRAINT fk_moves_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "moves" VALUES('dice',1,'1 throw RB','1ad5951dc0bdfc831353e5f9');
INSERT INTO "moves" VALUES('dice',2,'dice R5 B5',NULL);
INSERT INTO "moves" VALUES('cards',1,'deal 1 15-26-34 13-24-56 1346-25',NULL);
INSERT INTO "moves" VALUES('cards',2,'deal 2 14-26-35 126-35-4 15-24-36',NULL);
INSERT INTO "moves" VALUES('cards',3,'1 lay 13-24-56 -1,0','1ad5951dc0bdfc831353e5f9');
CREATE TABLE reviews (
	table_id VARCHAR(32) NOT NULL, 
	corrections INTEGER NOT NULL, 
	report JSON NOT NULL, 
	CONSTRAINT pk_reviews PRIMARY KEY (table_id, corrections), 
	CONSTRAINT fk_reviews_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE sets (
	table_id VARCHAR(32) NOT NULL, 
	chosen TEXT NOT NULL, 
	played TEXT, 
	CONSTRAINT pk_sets PRIMARY KEY (table_id), 
	CONSTRAINT fk_sets_table_id FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "sets" VALUES('dice','{"game":"safehouse","name":"standard","pursuer":0,"start":16,"goal":40,"ignores":1,"rerolls":1,"chameleons":[1,1,2,3],"sheets":{"S":[{"rule":"equal","fields":"RGB","steps":3},{"rule":"strict","fields":"YRGB","steps":3},{"rule":"rising","fields":"BYR","steps":2},{"rule":"rising","fields":"GBYR","steps":3},{"rule":"rising","fields":"YGRBG","steps":4},{"rule":"rising","fields":"BG6YR","steps":4},{"rule":"rising","fields":"RYB6GY","steps":5},{"rule":"rising","fields":"GRYB6BGY","steps":6}],"A":[{"rule":"equal","fields":"GRY","steps":3},{"rule":"strict","fields":"BGRY","steps":3},{"rule":"rising","fields":"YBG","steps":2},{"rule":"rising","fields":"RYBG","steps":3},{"rule":"rising","fields":"BRGYR","steps":4},{"rule":"rising","fields":"YR6BG","steps":4},{"rule":"rising","fields":"GBY6RB","steps":5},{"rule":"rising","fields":"RGBY6YRB","steps":6}],"F":[{"rule":"equal","fields":"BYR","steps":3},{"rule":"strict","fields":"GBYR","steps":3},{"rule":"rising","fields":"RGB","steps":2},{"rule":"rising","fields":"YRGB","steps":3},{"rule":"rising","fields":"GYBRY","steps":4},{"rule":"rising","fields":"RY6GB","steps":4},{"rule":"rising","fields":"BGR6YG","steps":5},{"rule":"rising","fields":"YBGR6RYG","steps":6}],"E":[{"rule":"equal","fields":"YBG","steps":3},{"rule":"strict","fields":"RYBG","steps":3},{"rule":"rising","fields":"GRY","steps":2},{"rule":"rising","fields":"BGRY","steps":3},{"rule":"rising","fields":"RBYGB","steps":4},{"rule":"rising","fields":"GB6RY","steps":4},{"rule":"rising","fields":"YRG6BR","steps":5},{"rule":"rising","fields":"BYRG6GBR","steps":6}]}}','{"game":"safehouse","name":"master","pursuer":9,"start":16,"goal":40,"ignores":1,"rerolls":1,"chameleons":[1,1,2,3],"sheets":{"S":[{"rule":"equal","fields":"RGB","steps":3},{"rule":"strict","fields":"YRGB","steps":3},{"rule":"rising","fields":"BYR","steps":2},{"rule":"rising","fields":"GBYR","steps":3},{"rule":"rising","fields":"YGRBG","steps":4},{"rule":"rising","fields":"BG6YR","steps":4},{"rule":"rising","fields":"RYB6GY","steps":5},{"rule":"rising","fields":"GRYB6BGY","steps":6}],"A":[{"rule":"equal","fields":"GRY","steps":3},{"rule":"strict","fields":"BGRY","steps":3},{"rule":"rising","fields":"YBG","steps":2},{"rule":"rising","fields":"RYBG","steps":3},{"rule":"rising","fields":"BRGYR","steps":4},{"rule":"rising","fields":"YR6BG","steps":4},{"rule":"rising","fields":"GBY6RB","steps":5},{"rule":"rising","fields":"RGBY6YRB","steps":6}],"F":[{"rule":"equal","fields":"BYR","steps":3},{"rule":"strict","fields":"GBYR","steps":3},{"rule":"rising","fields":"RGB","steps":2},{"rule":"rising","fields":"YRGB","steps":3},{"rule":"rising","fields":"GYBRY","steps":4},{"rule":"rising","fields":"RY6GB","steps":4},{"rule":"rising","fields":"BGR6YG","steps":5},{"rule":"rising","fields":"YBGR6RYG","steps":6}],"E":[{"rule":"equal","fields":"YBG","steps":3},{"rule":"strict","fields":"RYBG","steps":3},{"rule":"rising","fields":"GRY","steps":2},{"rule":"rising","fields":"BGRY","steps":3},{"rule":"rising","fields":"RBYGB","steps":4},{"rule":"rising","fields":"GB6RY","steps":4},{"rule":"rising","fields":"YRG6BR","steps":5},{"rule":"rising","fields":"BYRG6GBR","steps":6}]}}');
INSERT INTO "sets" VALUES('cards','{"game":"jailbreak","name":"standard","width":8,"length":7,"cards":{"14-26-35":5,"14-25-36":4,"12-36-45":3,"16-25-34":3,"12-35-46":3,"15-26-34":3,"13-25-46":2,"15-24-36":2,"14-23-56":3,"12-34-56":1,"13-24-56":1,"126-345":2,"1245-36":1,"1346-25":1,"1246-35":2,"14-2356":1,"123456":1,"126-35-4":2,"146-2-35":1,"124-35-6":1,"1-26-35-4":2,"14-2-35-6":2,"14s-26-35":3,"14-26s-35":3,"14s-26s-35s":2}}','{"game":"jailbreak","name":"standard","width":8,"length":7,"cards":{"14-26-35":5,"14-25-36":4,"12-36-45":3,"16-25-34":3,"12-35-46":3,"15-26-34":3,"13-25-46":2,"15-24-36":2,"14-23-56":3,"12-34-56":1,"13-24-56":1,"126-345":2,"1245-36":1,"1346-25":1,"1246-35":2,"14-2356":1,"123456":1,"126-35-4":2,"146-2-35":1,"124-35-6":1,"1-26-35-4":2,"14-2-35-6":2,"14s-26-35":3,"14-26s-35":3,"14s-26s-35s":2}}');
INSERT INTO "sets" VALUES('waiting','{"game":"jailbreak","name":"standard","width":8,"length":7,"cards":{"14-26-35":5,"14-25-36":4,"12-36-45":3,"16-25-34":3,"12-35-46":3,"15-26-34":3,"13-25-46":2,"15-24-36":2,"14-23-56":3,"12-34-56":1,"13-24-56":1,"126-345":2,"1245-36":1,"1346-25":1,"1246-35":2,"14-2356":1,"123456":1,"126-35-4":2,"146-2-35":1,"124-35-6":1,"1-26-35-4":2,"14-2-35-6":2,"14s-26-35":3,"14-26s-35":3,"14s-26s-35s":2}}',NULL);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	version INTEGER NOT NULL, 
	setup JSON NOT NULL, 
	progress JSON NOT NULL, 
	bots_due BOOLEAN NOT NULL, 
	created DATETIME NOT NULL, 
	updated DATETIME NOT NULL, 
	CONSTRAINT pk_tables PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('dice','safehouse','playing',6,'{"seats": [{"member": 1, "bot": null, "name": "Anna", "marks": []}, {"member": 2, "bot": null, "name": "J\u00f6rg", "marks": ["G"]}, {"member": null, "bot": "easy", "name": null, "marks": []}], "settings": {"difficulty": "master", "rounds": null, "pace": 1.0}, "set_name": "master", "host": 1, "online": true, "secret": "128361368813f31f8afa522012e8e297", "last_member": 2, "receipts": [["df6e741111ecb5433c502301", 2]], "rematch": null}','{"waiting_for": [1], "scores": [0, 0, 0], "winners": []}',0,'2026-12-25 04:46:19.358007','2026-12-25 04:46:19.376470');
INSERT INTO "tables" VALUES('cards','jailbreak','playing',2,'{"seats": [{"member": 1, "bot": null, "name": null, "marks": []}, {"member": null, "bot": "normal", "name": null, "marks": []}], "settings": {"difficulty": null, "rounds": 4, "pace": 0.0}, "set_name": "standard", "host": 1, "online": false, "secret": "9e76d8949420c1ea2c07fb637165720c", "last_member": 1, "receipts": [], "rematch": null}','{"waiting_for": [2], "scores": [0, 0], "winners": []}',1,'2026-12-25 04:46:19.381073','2026-12-25 04:46:19.386761');
INSERT INTO "tables" VALUES('waiting','jailbreak','waiting',1,'{"seats": [{"member": 1, "bot": null, "name": null, "marks": []}, {"member": null, "bot": null, "name": null, "marks": []}], "settings": {"difficulty": null, "rounds": null, "pace": 0.0}, "set_name": "standard", "host": 1, "online": true, "secret": "3c52439ca5941652706190e71e8df45c", "last_member": 1, "receipts": [], "rematch": null}','{"waiting_for": [], "scores": [], "winners": []}',0,'2026-12-25 04:46:19.388583','2026-12-25 04:46:19.388583');
CREATE TABLE tokens (
	"key" VARCHAR(64) NOT NULL, 
	created DATETIME NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY ("key")
);
INSERT INTO "tokens" VALUES('55579b557896d0ce1764c47fed644f9b35f58bad620674af23f356d80ed0c503','2026-12-25 04:46:19.358007');
INSERT INTO "tokens" VALUES('56f802d50f72640595e9b894180ead6d029a2953eb791a21e1b4c6e09a3fce12','2026-12-25 04:46:19.365048');
CREATE INDEX ix_tables_bots_due ON tables (bots_due);
CREATE INDEX ix_grants_key ON grants ("key");
COMMIT;

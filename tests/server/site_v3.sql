PRAGMA application_id = 1264745075;
BEGIN TRANSACTION;
CREATE TABLE chat (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, name TEXT NOT NULL, seat INTEGER NOT NULL,
  text TEXT NOT NULL, time INTEGER NOT NULL);
INSERT INTO "chat" VALUES(1,'7sexq0t8wymdnavf','A',0,'Good luck',1798592222391);
CREATE TABLE members (room TEXT, token TEXT, PRIMARY KEY (room, token)) WITHOUT ROWID;
INSERT INTO "members" VALUES('7sexq0t8wymdnavf','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
CREATE TABLE moves (
  room TEXT, step INTEGER, place INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL, chance TEXT,
  made_at INTEGER NOT NULL, thought INTEGER NOT NULL, PRIMARY KEY (room, step, place))
  WITHOUT ROWID;
INSERT INTO "moves" VALUES('7sexq0t8wymdnavf',0,0,0,'a2a3',NULL,1798592222416,56);
INSERT INTO "moves" VALUES('7sexq0t8wymdnavf',1,0,1,'e7e6',NULL,1798592223220,804);
CREATE TABLE notes (
  room TEXT, seat INTEGER, key TEXT, text TEXT NOT NULL, PRIMARY KEY (room, seat, key))
  WITHOUT ROWID;
CREATE TABLE receipts (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, sender TEXT NOT NULL, last INTEGER NOT NULL,
  UNIQUE (room, sender));
INSERT INTO "receipts" VALUES(1,'7sexq0t8wymdnavf','page',1);
CREATE TABLE rooms (
  id TEXT PRIMARY KEY, phase TEXT NOT NULL, hidden INTEGER NOT NULL, description TEXT NOT NULL,
  opening TEXT NOT NULL);
INSERT INTO "rooms" VALUES('7sexq0t8wymdnavf','playing',0,'{"game":"breakthrough","chosen":[],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false},{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"random","ceiling":false}],"listed":false,"advice":true,"pace":"normal","seed":16864802340521673981,"agent_seed":4261394500732993075,"undone":0,"rematch":"","handovers":[{"step":0,"seat":1,"from":"A","to":"random"}],"policy":{"hidden":false,"locked":false,"undo":true,"agent_alias":"","keeps_agents":false,"teammate_advises":false,"steady_pace":null,"explains_moves":false,"explains_hints":true}}','{"format":"kibitz-record","version":1,"game":"breakthrough","settings":{"position":"start"},"players":["",""],"chance":[]}
');
CREATE TABLE turns (
  room TEXT PRIMARY KEY, waiting INTEGER NOT NULL, agent_to_act INTEGER NOT NULL,
  updated INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "turns" VALUES('7sexq0t8wymdnavf',1,0,1798592223220);
CREATE TABLE uploads (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "versions" VALUES('rooms',3);
CREATE INDEX unfinished ON rooms (phase) WHERE phase != 'over';
CREATE INDEX members_by_token ON members (token);
CREATE INDEX chat_by_room ON chat (room);
COMMIT;

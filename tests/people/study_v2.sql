-- Stays-1 is in mid-game. Leaves-2 withdrew under version 1, and Leaves-3 under version 2.
PRAGMA application_id = 1264745075;
BEGIN TRANSACTION;
CREATE TABLE chat (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, name TEXT NOT NULL, seat INTEGER NOT NULL,
  text TEXT NOT NULL, time INTEGER NOT NULL);
CREATE TABLE consents (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "consents" VALUES('256fc5fc2d190998','May we?');
CREATE TABLE members (room TEXT, token TEXT, PRIMARY KEY (room, token)) WITHOUT ROWID;
INSERT INTO "members" VALUES('btj738210075hfhz','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
CREATE TABLE moves (
  room TEXT, step INTEGER, place INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL, chance TEXT,
  made_at INTEGER NOT NULL, thought INTEGER NOT NULL, PRIMARY KEY (room, step, place))
  WITHOUT ROWID;
INSERT INTO "moves" VALUES('btj738210075hfhz',0,0,0,'hint +1 3',NULL,1798589537714,0);
CREATE TABLE notes (
  room TEXT, seat INTEGER, key TEXT, text TEXT NOT NULL, PRIMARY KEY (room, seat, key))
  WITHOUT ROWID;
CREATE TABLE participants (
  number INTEGER PRIMARY KEY, token TEXT NOT NULL, description TEXT NOT NULL);
INSERT INTO "participants" VALUES(1,'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','{"recruit":"Stays-1","scripted":false,"consent_version":"256fc5fc","consent_digest":"256fc5fc2d190998","joined":1798589537710,"seen":1798589537714,"stop":2,"check_attempts":0,"arm":0,"place_in_arm":0,"code":"","games":[{"room":"btj738210075hfhz","condition":0,"setup":0,"build":"9d94bae7","started":1798589537714,"late_moves":0}],"answers":[{"form":0,"game":0,"question":"said","value":"words-that-stay","given":1798589537712}]}');
CREATE TABLE recruits (mark TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE remarks (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, step INTEGER NOT NULL,
  suggestion INTEGER NOT NULL, move TEXT NOT NULL, words TEXT NOT NULL, time INTEGER NOT NULL);
CREATE TABLE rooms (
  id TEXT PRIMARY KEY, phase TEXT NOT NULL, hidden INTEGER NOT NULL, description TEXT NOT NULL,
  opening TEXT NOT NULL);
INSERT INTO "rooms" VALUES('btj738210075hfhz','playing',1,'{"game":"hanabi","chosen":[],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"","name":"","agent":"conventions (set-up 1)","ceiling":false},{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"Participant","agent":"","ceiling":false}],"listed":false,"advice":false,"pace":"normal","seed":9454794325849713807,"agent_seed":12599170218071156087,"undone":0,"rematch":"","policy":{"hidden":true,"locked":true,"undo":false,"agent_alias":"Teammate","keeps_agents":true,"teammate_advises":true,"steady_pace":0,"explains_moves":false,"explains_hints":false}}','{"format":"kibitz-record","version":1,"game":"hanabi","settings":{"players":"2","rules":"5colors","hand_size":"5","tokens":"8","fuses":"3","empty_hints":"false","strikeout":"zero","ending":"last_round","deck_plays":"false","first_seat":"0"},"players":["",""],"chance":[[12,16,15,14,19,18,8,17,3,13,6,4,5,15,2,2,8,17,9,11,0,5,10,6,15,1,12,22,20,0,20,10,23,10,7,13,11,23,21,18,24,7,3,20,21,1,22,0,5,16]]}
');
CREATE TABLE study (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('id','vce48k1td05r6gkn');
INSERT INTO "study" VALUES('secret','6wma0nrkfe50crb4z3j6zd8arndp1rh3');
INSERT INTO "study" VALUES('design','{"title":"A study","patience":1800000,"design":{"game":"hanabi","settings":[{}],"deals":[],"condition":[{"name":"conventions","agent":"conventions","explains":false,"suggests":false,"ceiling":false}],"design":"between","assignment":"blocks","games":1,"seat":1,"teammate":"Teammate","pace":0,"undo":false,"briefing":"","tutorial":{"settings":{},"deal":0,"seat":0,"steps":[],"check":{"text":"","questions":[]}},"before":{"text":"","questions":[{"id":"said","text":"More?","type":"text","choices":[],"optional":false}]},"after_each_game":{"text":"","questions":[]},"after":{"text":"","questions":[]}}}');
INSERT INTO "study" VALUES('joined','3');
CREATE TABLE tallies (
  scripted INTEGER, arm INTEGER, assigned INTEGER NOT NULL, withdrawn INTEGER NOT NULL,
  PRIMARY KEY (scripted, arm)) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(0,-1,0,1);
INSERT INTO "tallies" VALUES(0,0,2,1);
CREATE TABLE turns (
  room TEXT PRIMARY KEY, waiting INTEGER NOT NULL, agent_to_act INTEGER NOT NULL,
  updated INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "turns" VALUES('btj738210075hfhz',2,0,1798589537714);
CREATE TABLE uploads (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE used_ids (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "used_ids" VALUES('2f6656d720f192dd');
INSERT INTO "used_ids" VALUES('3cf7c46c840665fd');
INSERT INTO "used_ids" VALUES('6931bd2e49c57dcc');
CREATE TABLE versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "versions" VALUES('rooms',2);
INSERT INTO "versions" VALUES('study',2);
CREATE INDEX unfinished ON rooms (phase) WHERE phase != 'over';
CREATE INDEX members_by_token ON members (token);
CREATE INDEX chat_by_room ON chat (room);
CREATE INDEX remarks_by_room ON remarks (room);
COMMIT;

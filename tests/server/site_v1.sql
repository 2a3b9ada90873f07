PRAGMA application_id = 1264745075;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO versions VALUES('rooms',1);
CREATE TABLE rooms (
  id TEXT PRIMARY KEY, phase TEXT NOT NULL, fixed INTEGER NOT NULL, description TEXT NOT NULL,
  opening TEXT NOT NULL);
INSERT INTO rooms VALUES('d94ppnjhyxkmzk8x','playing',0,'{"game":"hanabi","chosen":[],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false},{"token":"","name":"","agent":"conventions:level=basic","ceiling":false}],"listed":false,"advice":true,"pace":"fast","seed":8742416978204684547,"agent_seed":808010553671230560,"undone":0,"rematch":""}',replace('{"format":"kibitz-record","version":1,"game":"hanabi","settings":{"players":"2","rules":"5colors","hand_size":"5","tokens":"8","fuses":"3","empty_hints":"false","strikeout":"zero","ending":"last_round","deck_plays":"false","first_seat":"0"},"players":["",""],"chance":[[18,0,1,22,16,21,5,7,15,16,24,20,23,8,19,12,0,20,6,18,1,17,2,15,10,10,13,11,0,22,17,7,5,14,13,20,3,21,9,11,12,8,5,15,6,3,23,10,2,4]]}\n','\n',char(10)));
INSERT INTO rooms VALUES('31snv76y038fpa9e','playing',0,'{"game":"towers","chosen":[],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false},{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false}],"listed":false,"advice":true,"pace":"fast","seed":774588235088150268,"agent_seed":14422251690678100933,"undone":0,"rematch":""}',replace('{"format":"kibitz-record","version":1,"game":"towers","settings":{"rules":"contest","map":"","income_rule":"flat","width":"10","height":"6","obstacles":"15","turns":"500","gold":"600","income":"10","farm_cost":"60","farm_income":"2","turret_cost":"150","turret_damage":"40","turret_range":"3","melee_cost":"100","melee_hp":"400","melee_damage":"100","melee_range":"1","ranged_cost":"150","ranged_hp":"200","ranged_damage":"200","ranged_range":"3"},"players":["",""],"chance":[[1],[1],[0],[1],[0],[0],[1],[1],[18],[25],[1],[2],[0],[21],[19],[13],[18],[14],[5],[4],[10],[4],[1]]}\n','\n',char(10)));
INSERT INTO rooms VALUES('eh9s9djjbdc10mw1','waiting',0,'{"game":"pandemic","chosen":[{"key":"epidemics","value":"5","contents":""}],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false},{"token":"","name":"","agent":"","ceiling":false}],"listed":true,"advice":true,"pace":"fast","seed":11912069778458150371,"agent_seed":15655766161217166866,"undone":0,"rematch":""}','');
INSERT INTO rooms VALUES('4jeprsbqtn3nkqfv','over',0,'{"game":"breakthrough","chosen":[],"host":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","seats":[{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false},{"token":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","name":"A","agent":"","ceiling":false}],"listed":false,"advice":true,"pace":"fast","seed":13642257429519546959,"agent_seed":10631187403821037612,"undone":0,"rematch":"","result":{"ending":"forfeit","payoffs":[1.0,0.0],"score":1.0,"turns":1,"fault":{"seats":2,"cause":"resigned","detail":""}}}',replace('{"format":"kibitz-record","version":1,"game":"breakthrough","settings":{"position":"start"},"players":["",""],"chance":[]}\n','\n',char(10)));
CREATE TABLE turns (
  room TEXT PRIMARY KEY, waiting INTEGER NOT NULL, agent_to_act INTEGER NOT NULL,
  updated INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO turns VALUES('31snv76y038fpa9e',2,0,1798211261722);
INSERT INTO turns VALUES('4jeprsbqtn3nkqfv',0,0,1798211261751);
INSERT INTO turns VALUES('d94ppnjhyxkmzk8x',1,0,1798211261704);
INSERT INTO turns VALUES('eh9s9djjbdc10mw1',0,0,1798211261731);
CREATE TABLE members (room TEXT, token TEXT, PRIMARY KEY (room, token)) WITHOUT ROWID;
INSERT INTO members VALUES('31snv76y038fpa9e','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
INSERT INTO members VALUES('4jeprsbqtn3nkqfv','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
INSERT INTO members VALUES('d94ppnjhyxkmzk8x','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
INSERT INTO members VALUES('eh9s9djjbdc10mw1','aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa');
CREATE TABLE moves (
  room TEXT, step INTEGER, place INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL, chance TEXT,
  made_at INTEGER NOT NULL, thought INTEGER NOT NULL, PRIMARY KEY (room, step, place))
  WITHOUT ROWID;
INSERT INTO moves VALUES('31snv76y038fpa9e',0,0,0,'spawn melee',NULL,1798211261722,17);
INSERT INTO moves VALUES('4jeprsbqtn3nkqfv',0,0,0,'a2a3',NULL,1798211261750,11);
INSERT INTO moves VALUES('d94ppnjhyxkmzk8x',0,0,0,'hint +1 3',NULL,1798211261698,8);
INSERT INTO moves VALUES('d94ppnjhyxkmzk8x',1,0,1,'hint +1 1',NULL,1798211261704,6);
CREATE TABLE chat (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, name TEXT NOT NULL, seat INTEGER NOT NULL,
  text TEXT NOT NULL, time INTEGER NOT NULL);
INSERT INTO chat VALUES(1,'d94ppnjhyxkmzk8x','A',0,'Good luck',1798211261694);
CREATE TABLE notes (
  room TEXT, seat INTEGER, key TEXT, text TEXT NOT NULL, PRIMARY KEY (room, seat, key))
  WITHOUT ROWID;
INSERT INTO notes VALUES('d94ppnjhyxkmzk8x',0,'2','keep');
CREATE TABLE uploads (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE INDEX unfinished ON rooms (phase) WHERE phase != 'over';
CREATE INDEX members_by_token ON members (token);
CREATE INDEX chat_by_room ON chat (room);
COMMIT;

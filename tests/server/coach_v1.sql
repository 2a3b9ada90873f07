-- The parts "advice" and "real tables" at version 1, to be added to site_v3.sql.
INSERT INTO versions VALUES ('advice', 1), ('real tables', 1);
CREATE TABLE advised_moves (
  room TEXT NOT NULL, step INTEGER NOT NULL, seat INTEGER NOT NULL, move TEXT NOT NULL,
  PRIMARY KEY (room, step, seat, move)) WITHOUT ROWID;
CREATE TRIGGER forget_advice AFTER DELETE ON rooms
BEGIN DELETE FROM advised_moves WHERE room = old.id; END;
INSERT INTO advised_moves VALUES ('7sexq0t8wymdnavf', 0, 0, 'a2a3');
CREATE TABLE real_tables (
  id TEXT PRIMARY KEY, token TEXT NOT NULL, game TEXT NOT NULL, position TEXT NOT NULL,
  entries TEXT NOT NULL, serial INTEGER NOT NULL, updated INTEGER NOT NULL);
CREATE INDEX real_tables_by_token ON real_tables (token, updated);
INSERT INTO real_tables VALUES (
  '2bscsef6cx5845np', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'pandemic',
'epidemics: 1 of 1
scientist in atlanta: paris, lima
researcher in tokyo: cairo, osaka
player discards: essen, milan, madrid, london, moscow
3 cubes: santiago
on top: santiago, delhi, seoul',
'pass
card miami
card lagos
card delhi
card seoul', 6, 1798592222391);

#include "server/store/room_store.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/stored_json.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {
namespace {

// What changes with each move has a small row of its own, in `turns`. Rows whose order matters have
// a `number`, since VACUUM is free to change a bare rowid.
constexpr const char* kRoomTables = R"(
CREATE TABLE rooms (
  id TEXT PRIMARY KEY, phase TEXT NOT NULL, fixed INTEGER NOT NULL, description TEXT NOT NULL,
  opening TEXT NOT NULL);
CREATE INDEX unfinished ON rooms (phase) WHERE phase != 'over';
CREATE TABLE turns (
  room TEXT PRIMARY KEY, waiting INTEGER NOT NULL, agent_to_act INTEGER NOT NULL,
  updated INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE members (room TEXT, token TEXT, PRIMARY KEY (room, token)) WITHOUT ROWID;
CREATE INDEX members_by_token ON members (token);
CREATE TABLE moves (
  room TEXT, step INTEGER, place INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL, chance TEXT,
  made_at INTEGER NOT NULL, thought INTEGER NOT NULL, PRIMARY KEY (room, step, place))
  WITHOUT ROWID;
CREATE TABLE chat (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, name TEXT NOT NULL, seat INTEGER NOT NULL,
  text TEXT NOT NULL, time INTEGER NOT NULL);
CREATE INDEX chat_by_room ON chat (room);
CREATE TABLE notes (
  room TEXT, seat INTEGER, key TEXT, text TEXT NOT NULL, PRIMARY KEY (room, seat, key))
  WITHOUT ROWID;
CREATE TABLE uploads (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
)";

// Version 2. What version 1 called a fixed room becomes the policy that means the same.
constexpr const char* kRoomPolicies = R"sql(
ALTER TABLE rooms RENAME COLUMN fixed TO hidden;
UPDATE rooms SET description = json_remove(json_set(description, '$.policy', json_object(
  'hidden', json('true'), 'locked', json('true'),
  'undo', json(json_type(description, '$.fixed.undo')),
  'agent_alias', json_extract(description, '$.fixed.agent_name'),
  'keeps_agents', json('true'), 'teammate_advises', json('true'),
  'steady_pace', json_extract(description, '$.fixed.pace'),
  'explains_moves', json(json_type(description, '$.fixed.explains')),
  'explains_hints', json('false'))), '$.fixed')
  WHERE hidden AND json_valid(description);
)sql";

// Version 3. A description may also have `handovers` and `rematch_same_start`.
constexpr const char* kRoomReceipts = R"(
CREATE TABLE receipts (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, sender TEXT NOT NULL, last INTEGER NOT NULL,
  UNIQUE (room, sender));
)";

constexpr std::int64_t kNoSeat = -1;

Value whole(auto number) { return static_cast<std::int64_t>(number); }

Json stored_result(const Result& result) {
  Json json = {{"ending", result.outcome.ending},
               {"payoffs", result.outcome.payoffs},
               {"score", result.outcome.score},
               {"turns", result.outcome.turns}};
  if (const auto& fault = result.fault) {
    json["fault"] = {
        {"seats", fault->seats.word()}, {"cause", fault->cause}, {"detail", fault->detail}};
  }
  return json;
}

Result restored_result(const Json& json) {
  Result result;
  json.at("ending").get_to(result.outcome.ending);
  json.at("payoffs").get_to(result.outcome.payoffs);
  json.at("score").get_to(result.outcome.score);
  read_integer(json.at("turns"), result.outcome.turns);
  if (json.contains("fault")) {
    const Json& fault = json["fault"];
    result.fault =
        Fault{Seats::from_word(stored_integer<std::uint8_t>(fault.at("seats"))),
              fault.at("cause").get<std::string>(), fault.at("detail").get<std::string>()};
  }
  return result;
}

Json stored_policy(const RoomPolicy& policy) {
  return {{"hidden", policy.hidden},
          {"locked", policy.locked},
          {"undo", policy.undo},
          {"agent_alias", policy.agent_alias},
          {"keeps_agents", policy.keeps_agents},
          {"teammate_advises", policy.teammate_advises},
          {"steady_pace", policy.steady_pace ? Json(policy.steady_pace->count()) : Json()},
          {"explains_moves", policy.explains_moves},
          {"explains_hints", policy.explains_hints}};
}

RoomPolicy restored_policy(const Json& json) {
  RoomPolicy policy;
  json.at("hidden").get_to(policy.hidden);
  json.at("locked").get_to(policy.locked);
  json.at("undo").get_to(policy.undo);
  json.at("agent_alias").get_to(policy.agent_alias);
  json.at("keeps_agents").get_to(policy.keeps_agents);
  json.at("teammate_advises").get_to(policy.teammate_advises);
  if (const Json& pace = json.at("steady_pace"); !pace.is_null()) {
    policy.steady_pace = Milliseconds(stored_integer<std::int64_t>(pace));
  }
  json.at("explains_moves").get_to(policy.explains_moves);
  json.at("explains_hints").get_to(policy.explains_hints);
  return policy;
}

std::string description_of(const RoomData& room) {
  Json json = {
      {"game", room.game},          {"chosen", Json::array()}, {"host", room.host},
      {"seats", Json::array()},     {"listed", room.listed},   {"advice", room.advice},
      {"pace", name_of(room.pace)}, {"seed", room.seed},       {"agent_seed", room.agent_seed},
      {"undone", room.undone},      {"rematch", room.rematch}};
  for (const Setting& setting : room.chosen) {
    json["chosen"].push_back(
        {{"key", setting.key}, {"value", setting.value}, {"contents", setting.contents}});
  }
  for (const Holder& holder : room.seats) {
    json["seats"].push_back({{"token", holder.token},
                             {"name", holder.name},
                             {"agent", holder.agent},
                             {"ceiling", holder.ceiling}});
    if (!holder.memory.empty()) json["seats"].back()["memory"] = holder.memory;
  }
  for (const Handover& handover : room.handovers) {
    json["handovers"].push_back({{"step", handover.step},
                                 {"seat", handover.seat},
                                 {"from", handover.from},
                                 {"to", handover.to}});
  }
  json["policy"] = stored_policy(room.policy);
  if (room.rematch_same_start) json["rematch_same_start"] = true;
  if (room.continued) json["continued"] = *room.continued;
  if (room.result) json["result"] = stored_result(*room.result);
  return json_text(json);
}

// The row has id, phase, description, waiting and updated.
RoomData described_room(const Row& row) {
  const Json json = parse_json(row.text(2));
  const auto text = [](const Json& object, const char* key) {
    return object.at(key).get<std::string>();
  };
  RoomData room{.id = row.text(0),
                .game = text(json, "game"),
                .host = text(json, "host"),
                .phase = phase_named(row.text(1)),
                .listed = json.at("listed").get<bool>(),
                .advice = json.at("advice").get<bool>(),
                .pace = pace_named(text(json, "pace")),
                .seed = stored_integer<std::uint64_t>(json.at("seed")),
                .agent_seed = stored_integer<std::uint64_t>(json.at("agent_seed")),
                .undone = stored_integer<std::int64_t>(json.at("undone")),
                .rematch = text(json, "rematch"),
                .waiting = Seats::from_word(static_cast<std::uint8_t>(row.integer(3))),
                .updated = Milliseconds(row.integer(4))};
  for (const Json& setting : json.at("chosen")) {
    room.chosen.push_back(
        {text(setting, "key"), text(setting, "value"), text(setting, "contents")});
  }
  for (const Json& holder : json.at("seats")) {
    room.seats.push_back({text(holder, "token"), text(holder, "name"), text(holder, "agent"),
                          holder.at("ceiling").get<bool>(), holder.value("memory", "")});
  }
  for (const Json& handover : json.value("handovers", Json::array())) {
    room.handovers.push_back({stored_integer<std::size_t>(handover.at("step")),
                              stored_integer<Seat>(handover.at("seat")), text(handover, "from"),
                              text(handover, "to")});
  }
  if (json.contains("policy")) room.policy = restored_policy(json["policy"]);
  room.rematch_same_start = json.value("rematch_same_start", false);
  if (json.contains("continued")) room.continued = stored_integer<std::size_t>(json["continued"]);
  if (json.contains("result")) room.result = restored_result(json["result"]);
  return room;
}

std::vector<std::string> first_column(const std::vector<Row>& rows) {
  std::vector<std::string> texts;
  texts.reserve(rows.size());
  for (const Row& row : rows) texts.push_back(row.text(0));
  return texts;
}

}  // namespace

RoomStore::RoomStore(Database& database) : database_(&database) {
  database.require_tables("rooms", {kRoomTables, kRoomPolicies, kRoomReceipts});
}

void RoomStore::save(const RoomData& room) {
  database_->write("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
                   {room.id, name_of(room.phase), whole(room.policy.hidden), description_of(room),
                    room.opening});
  database_->write("DELETE FROM members WHERE room = ?", {room.id});
  const auto add_member = [&](const std::string& token) {
    if (!token.empty()) database_->write("REPLACE INTO members VALUES (?, ?)", {room.id, token});
  };
  add_member(room.host);
  for (const Holder& holder : room.seats) add_member(holder.token);
  save_turn(room);
}

void RoomStore::save_turn(const RoomData& room) {
  bool agent_to_act = false;
  for (const Seat seat : room.waiting) agent_to_act |= !room.seats[seat].agent.empty();
  database_->write(
      "REPLACE INTO turns VALUES (?, ?, ?, ?)",
      {room.id, whole(room.waiting.word()), whole(agent_to_act && room.pace != Pace::kPaused),
       whole(room.updated.count())});
}

void RoomStore::add_move(const std::string& room, const StoredMove& move) {
  database_->write(
      "INSERT INTO moves SELECT ?1, ?2, count(*), ?3, ?4, ?5, ?6, ?7 FROM moves "
      "WHERE room = ?1 AND step = ?2",
      {room, whole(move.step), whole(move.seat), move.move,
       move.chance.empty() ? Value() : Value(json_text(move.chance)), whole(move.made_at.count()),
       whole(move.thinking_time.count())});
}

void RoomStore::drop_moves(const std::string& room, std::size_t from_step) {
  database_->write("DELETE FROM moves WHERE room = ? AND step >= ?", {room, whole(from_step)});
}

void RoomStore::add_chat(const std::string& room, const ChatLine& line) {
  database_->write("INSERT INTO chat VALUES (NULL, ?, ?, ?, ?, ?)",
                   {room, line.name, line.seat ? whole(*line.seat) : kNoSeat, line.text,
                    whole(line.time.count())});
  database_->write(
      "DELETE FROM chat WHERE number IN "
      "(SELECT number FROM chat WHERE room = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
      {room, whole(kChatLinesKept)});
}

void RoomStore::set_note(const std::string& room, Seat seat, const std::string& key,
                         const std::string& text) {
  if (text.empty()) {
    database_->write("DELETE FROM notes WHERE room = ? AND seat = ? AND key = ?",
                     {room, whole(seat), key});
  } else {
    database_->write("REPLACE INTO notes VALUES (?, ?, ?, ?)", {room, whole(seat), key, text});
  }
}

void RoomStore::set_receipt(const std::string& room, const Receipt& receipt) {
  database_->write("REPLACE INTO receipts VALUES (NULL, ?, ?, ?)",
                   {room, receipt.sender, receipt.number});
}

void RoomStore::drop_receipt(const std::string& room, const std::string& sender) {
  database_->write("DELETE FROM receipts WHERE room = ? AND sender = ?", {room, sender});
}

void RoomStore::erase(const std::string& room) {
  database_->write("DELETE FROM rooms WHERE id = ?", {room});
  for (const std::string table : {"turns", "members", "moves", "chat", "notes", "receipts"}) {
    database_->write("DELETE FROM " + table + " WHERE room = ?", {room});
  }
}

std::optional<RoomData> RoomStore::room(const std::string& id) const {
  const std::vector<Row> rows = database_->query(
      "SELECT id, phase, description, waiting, updated, opening FROM rooms JOIN turns ON room = id "
      "WHERE id = ?",
      {id});
  if (rows.empty()) return {};
  RoomData room = described_room(rows[0]);
  room.opening = rows[0].text(5);
  return room;
}

std::vector<StoredMove> RoomStore::moves(const std::string& room) const {
  std::vector<StoredMove> moves;
  for (const Row& row : database_->query("SELECT step, seat, move, chance, made_at, thought "
                                         "FROM moves WHERE room = ? ORDER BY step, place",
                                         {room})) {
    moves.push_back({.step = static_cast<std::size_t>(row.integer(0)),
                     .seat = static_cast<Seat>(row.integer(1)),
                     .move = row.text(2),
                     .made_at = Milliseconds(row.integer(4)),
                     .thinking_time = Milliseconds(row.integer(5))});
    if (row.text(3).empty()) continue;
    for (const Json& numbers : parse_json(row.text(3))) {
      Draw& draw = moves.back().chance.emplace_back();
      for (const Json& number : numbers) read_integer(number, draw.emplace_back());
    }
  }
  return moves;
}

std::vector<ChatLine> RoomStore::chat(const std::string& room) const {
  std::vector<ChatLine> lines;
  for (const Row& row : database_->query(
           "SELECT name, seat, text, time FROM chat WHERE room = ? ORDER BY number", {room})) {
    lines.push_back({row.text(0), {}, row.text(2), Milliseconds(row.integer(3))});
    if (row.integer(1) != kNoSeat) lines.back().seat = static_cast<Seat>(row.integer(1));
  }
  return lines;
}

Notes RoomStore::notes(const std::string& room) const {
  Notes notes;
  for (const Row& row :
       database_->query("SELECT seat, key, text FROM notes WHERE room = ?", {room})) {
    notes[static_cast<Seat>(row.integer(0))][row.text(1)] = row.text(2);
  }
  return notes;
}

std::vector<Receipt> RoomStore::receipts(const std::string& room) const {
  std::vector<Receipt> receipts;
  for (const Row& row : database_->query(
           "SELECT sender, last FROM receipts WHERE room = ? ORDER BY number", {room})) {
    receipts.push_back({row.text(0), row.integer(1)});
  }
  return receipts;
}

std::vector<RoomData> RoomStore::rooms_of(const std::string& token, int most) const {
  std::vector<RoomData> rooms;
  for (const Row& row :
       database_->query("SELECT id, phase, description, waiting, updated FROM members "
                        "JOIN rooms ON members.room = id JOIN turns ON turns.room = id "
                        "WHERE token = ? AND NOT hidden ORDER BY updated DESC LIMIT ?",
                        {token, whole(most)})) {
    rooms.push_back(described_room(row));
  }
  return rooms;
}

std::vector<std::string> RoomStore::waiting_for_agents() const {
  return first_column(database_->query(
      "SELECT id FROM rooms JOIN turns ON room = id WHERE phase != 'over' AND agent_to_act"));
}

std::vector<std::string> RoomStore::listed(Milliseconds since, int most) const {
  return first_column(database_->query(
      "SELECT id FROM rooms JOIN turns ON room = id WHERE phase != 'over' AND updated >= ? AND "
      "CASE WHEN json_valid(description) THEN json_extract(description, '$.listed') END "
      "ORDER BY phase != 'waiting', updated DESC LIMIT ?",
      {whole(since.count()), whole(most)}));
}

std::vector<std::string> RoomStore::abandoned(Milliseconds since) const {
  return first_column(
      database_->query("SELECT id FROM rooms JOIN turns ON room = id "
                       "WHERE phase != 'over' AND NOT hidden AND updated < ?",
                       {whole(since.count())}));
}

void RoomStore::add_upload(const std::string& id, const std::string& record) {
  database_->write("INSERT INTO uploads VALUES (NULL, ?, ?)", {id, record});
  database_->write("DELETE FROM uploads WHERE number <= (SELECT max(number) FROM uploads) - ?",
                   {whole(kUploadsKept)});
}

std::optional<std::string> RoomStore::upload(const std::string& id) const {
  const std::vector<Row> rows = database_->query("SELECT record FROM uploads WHERE id = ?", {id});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text(0));
}

}  // namespace kibitz::server

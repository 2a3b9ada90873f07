#include "people/site/roster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/stored_json.hpp"
#include "base/words.hpp"
#include "people/design/consent.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::people {
namespace {

constexpr const char* kStudyTables = R"(
CREATE TABLE study (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE consents (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE participants (
  number INTEGER PRIMARY KEY, token TEXT NOT NULL, description TEXT NOT NULL);
CREATE TABLE tallies (
  scripted INTEGER, arm INTEGER, assigned INTEGER NOT NULL, withdrawn INTEGER NOT NULL,
  PRIMARY KEY (scripted, arm)) WITHOUT ROWID;
CREATE TABLE recruits (mark TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE remarks (
  number INTEGER PRIMARY KEY, room TEXT NOT NULL, step INTEGER NOT NULL,
  suggestion INTEGER NOT NULL, move TEXT NOT NULL, words TEXT NOT NULL, time INTEGER NOT NULL);
CREATE INDEX remarks_by_room ON remarks (room);
)";

// UsedIds, which has the key, moves the rows of `recruits` to `used_ids`. Version 1 left exports in
// place at a withdrawal, and left it to a participant's room to say when they were last seen.
constexpr const char* kStudyVersion2 = R"sql(
CREATE TABLE used_ids (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO study SELECT 'outputs_stale', '' WHERE EXISTS (SELECT 1 FROM tallies WHERE withdrawn);
UPDATE participants SET description = json_set(description, '$.seen', max(
  json_extract(description, '$.seen'),
  coalesce((SELECT updated FROM turns WHERE room = json_extract(description, '$.games[#-1].room')),
           0)))
  WHERE CASE WHEN json_valid(description) THEN json_type(description, '$.completed') IS NULL END;
)sql";

server::Value sql_number(auto number) { return static_cast<std::int64_t>(number); }

std::vector<std::string> changed_keys(const Design& before, const Design& now) {
  const Json old = design_json(before);
  const Json current = design_json(now);
  std::vector<std::string> keys;
  for (const auto& [key, value] : current.items()) {
    if (value != old.at(key)) keys.push_back(key == "condition" ? "the conditions" : key);
  }
  return keys;
}

}  // namespace

Roster::Roster(server::Database& database) : database_(&database) {
  database.require_tables("study", {kStudyTables, kStudyVersion2});
  for (const server::Row& row : database.query("SELECT key, value FROM study")) {
    properties_[row.text(0)] = row.text(1);
  }
  for (const server::Row& row :
       database.query("SELECT scripted, arm, assigned, withdrawn FROM tallies")) {
    arm_counts_[{row.integer(0) != 0, static_cast<int>(row.integer(1))}] = {
        static_cast<int>(row.integer(2)), static_cast<int>(row.integer(3))};
  }
  for (const server::Row& row :
       database.query("SELECT number, token, description FROM participants")) {
    const std::string who = fmt::format("participant {}", row.integer(0));
    Participant& participant = by_token_[row.text(1)] =
        read_stored(who, [&] { return participant_from(parse_json(row.text(2))); });
    participant.number = static_cast<int>(row.integer(0));
    participant.token = row.text(1);
  }
}

void Roster::set_property(const std::string& key, const std::string& value) {
  properties_[key] = value;
  database_->write("REPLACE INTO study VALUES (?, ?)", {key, value});
}

std::optional<Design> Roster::stored() const {
  if (!properties_.contains("design")) return {};
  return read_stored("the study's design",
                     [&] { return design_from(parse_json(properties_.at("design"))); });
}

void Roster::adopt(const Design& design, const std::string& file, Milliseconds now) {
  const std::optional<Design> before = stored();
  const std::vector<std::string> changed =
      before ? changed_keys(*before, design) : std::vector<std::string>();
  if (!changed.empty() && !empty()) {
    throw InputError(fmt::format(
        "{}: this is not the design under which {} took part; it differs in {}. Change that back, "
        "or give the new design a folder of its own with --data",
        file, counted(by_token_.size(), "participant"), listed(changed)));
  }
  if (!before || !changed.empty()) {
    set_property("id", server::new_id());
    set_property("joined", "0");
    arm_counts_.clear();
    database_->write("DELETE FROM tallies");
  }
  // Their places may have gone to others, so a longer wait must not hand them back.
  if (before && design.logistics.dropped_after > before->logistics.dropped_after) {
    for (const Participant* each : all()) {
      if (each->status(*before, now) != Status::kDropped) continue;
      Participant dropped = *each;
      dropped.stays_dropped = true;
      save(std::move(dropped));
    }
  }
  if (!before) set_property("secret", server::new_token());
  set_property("design", json_text(stored_design(design)));
  const std::string& consent = design.logistics.consent;
  if (consent.empty()) return;
  database_->write("REPLACE INTO consents VALUES (?, ?)", {consent_digest(consent), consent});
}

std::map<std::string, std::string> Roster::consents() const {
  std::map<std::string, std::string> texts;
  for (const server::Row& row : database_->query("SELECT digest, text FROM consents")) {
    texts[row.text(0)] = row.text(1);
  }
  return texts;
}

const Participant* Roster::find(const std::string& token) const {
  const auto found = by_token_.find(token);
  return found == by_token_.end() ? nullptr : &found->second;
}

std::vector<const Participant*> Roster::all() const {
  std::vector<const Participant*> list;
  list.reserve(by_token_.size());
  for (const auto& [token, participant] : by_token_) list.push_back(&participant);
  std::ranges::sort(list, {}, &Participant::number);
  return list;
}

ArmCounts Roster::arm_counts(bool scripted, int arm) const {
  const auto found = arm_counts_.find({scripted, arm});
  return found == arm_counts_.end() ? ArmCounts() : found->second;
}

void Roster::save_arm_counts(bool scripted, int arm) {
  const ArmCounts counts = arm_counts(scripted, arm);
  database_->write("REPLACE INTO tallies VALUES (?, ?, ?, ?)",
                   {sql_number(scripted), sql_number(arm), sql_number(counts.assigned),
                    sql_number(counts.withdrawn)});
}

const Participant& Roster::save(Participant participant) {
  Participant& kept = by_token_[participant.token];
  if (participant.number == 0) {
    participant.number = std::stoi(properties_.at("joined")) + 1;
    set_property("joined", std::to_string(participant.number));
  }
  if (participant.arm != kept.arm) {
    ++arm_counts_[{participant.scripted, participant.arm}].assigned;
    save_arm_counts(participant.scripted, participant.arm);
  }
  kept = std::move(participant);
  database_->write("REPLACE INTO participants VALUES (?, ?, ?)",
                   {sql_number(kept.number), kept.token, json_text(participant_json(kept))});
  return kept;
}

void Roster::erase(const std::string& token) {
  const Participant gone = std::move(by_token_.extract(token).mapped());
  ++arm_counts_[{gone.scripted, gone.arm}].withdrawn;
  save_arm_counts(gone.scripted, gone.arm);
  database_->write("DELETE FROM participants WHERE number = ?", {sql_number(gone.number)});
  for (const AssignedGame& game : gone.games) {
    database_->write("DELETE FROM remarks WHERE room = ?", {game.room});
  }
  set_property("outputs_stale", "");
  database_->scrub();
}

void Roster::outputs_removed() {
  properties_.erase("outputs_stale");
  database_->write("DELETE FROM study WHERE key = 'outputs_stale'");
}

void Roster::add_message(const std::string& room, const TeammateMessage& message) {
  database_->write("INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                   {room, sql_number(message.step), sql_number(message.suggestion), message.move,
                    message.words, sql_number(message.time.count())});
}

std::vector<TeammateMessage> Roster::messages(const std::string& room) const {
  std::vector<TeammateMessage> messages;
  for (const server::Row& row : database_->query(
           "SELECT step, suggestion, move, words, time FROM remarks WHERE room = ? ORDER BY number",
           {room})) {
    messages.push_back({static_cast<std::size_t>(row.integer(0)), row.integer(1) != 0, row.text(2),
                        row.text(3), Milliseconds(row.integer(4))});
  }
  return messages;
}

}  // namespace kibitz::people

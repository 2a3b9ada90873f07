#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "people/site/participant.hpp"
#include "server/store/database.hpp"

namespace kibitz::people {

// What an agent said with a move, or what it suggested.
struct TeammateMessage {
  std::size_t step = 0;
  bool suggestion = false;
  std::string move{};
  std::string words{};
  Milliseconds time{0};
};

// Counts that outlast a withdrawal, for one arm or for those not yet assigned.
struct ArmCounts {
  int assigned = 0;
  int withdrawn = 0;
};

// A study's tables in the site's database. Participants are held in memory too, since a write is
// queued and the next request must already see it.
class Roster {
 public:
  // A RoomStore must have made its tables first.
  explicit Roster(server::Database& database);

  // Makes the tables those of `design`. Throws InputError if they hold data from another design.
  // `file` names the study's file.
  void adopt(const Design& design, const std::string& file, Milliseconds now);
  // Nothing before the first `adopt`.
  [[nodiscard]] std::optional<Design> stored() const;
  // Each text that has been on offer, by its digest.
  [[nodiscard]] std::map<std::string, std::string> consents() const;

  // Tells this study from others on the same address.
  [[nodiscard]] const std::string& id() const { return properties_.at("id"); }
  // Opens the researcher's page.
  [[nodiscard]] const std::string& secret() const { return properties_.at("secret"); }

  [[nodiscard]] bool empty() const { return by_token_.empty(); }
  [[nodiscard]] const Participant* find(const std::string& token) const;
  // In the order in which they joined.
  [[nodiscard]] std::vector<const Participant*> all() const;
  // Scripted participants are counted, and so balanced, apart from people.
  [[nodiscard]] ArmCounts arm_counts(bool scripted, int arm) const;

  // A new participant gets a number. One who has just been given an arm is counted in it.
  const Participant& save(Participant participant);
  // Their rooms are left to the caller.
  void erase(const std::string& token);
  // From an `erase` until `outputs_removed`, even across a crash: exports and reports may still
  // hold someone who has withdrawn.
  [[nodiscard]] bool outputs_stale() const { return properties_.contains("outputs_stale"); }
  void outputs_removed();

  void add_message(const std::string& room, const TeammateMessage& message);
  // In the order made.
  [[nodiscard]] std::vector<TeammateMessage> messages(const std::string& room) const;

 private:
  void set_property(const std::string& key, const std::string& value);
  void save_arm_counts(bool scripted, int arm);

  server::Database* database_;
  std::map<std::string, std::string> properties_;
  std::map<std::string, Participant> by_token_;
  std::map<std::pair<bool, int>, ArmCounts> arm_counts_;
};

}  // namespace kibitz::people

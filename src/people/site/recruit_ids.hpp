#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "people/site/roster.hpp"
#include "server/store/database.hpp"

// The ids that participants bring in their links, usually from a recruiting site.

namespace kibitz::people {

// Stands where the id belongs in the link that the server prints.
inline constexpr std::string_view kIdPlaceholder = "THEIR_ID";
inline constexpr const char* kRecruitKeyFile = "recruits.key";

// Trimmed. Throws InputError for a placeholder that was never filled in, or for control characters.
std::string checked_recruit_id(std::string_view given);

// Knows which ids have taken part, in any letter case. Of someone who has withdrawn it keeps only a
// keyed hash. The key is a file of its own, so that a copy of the database is no means to test
// guesses at who they were.
class UsedIds {
 public:
  // Makes the key if there is none, and puts the unkeyed digests of version 1 under it.
  UsedIds(server::Database& database, const Roster& roster);

  [[nodiscard]] bool contains(const std::string& id) const;
  // For an id that is about to leave the roster.
  void remember(const std::string& id);
  // There are hashes, but their key was not in the folder.
  [[nodiscard]] bool key_was_lost() const { return key_was_lost_; }

 private:
  [[nodiscard]] std::string keyed(std::string_view kind, std::string_view text) const;
  void add(const std::string& hash);

  server::Database* database_;
  const Roster* roster_;
  std::string key_;
  std::set<std::string> hashes_;
  bool key_was_lost_ = false;
};

}  // namespace kibitz::people

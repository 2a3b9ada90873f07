#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/record.hpp"
#include "people/site/roster.hpp"
#include "server/store/room_data.hpp"

// A study's data as it stood at one moment. The server may be running.

namespace kibitz::people {

struct TimedMove {
  server::StoredMove stored;
  // From 1.
  int turn = 0;
  // Its thinking time leaves out what came before a restart or an undo.
  bool clock_restarted = false;
  // What the teammate said with its move, or suggested before the person's.
  std::optional<TeammateMessage> message{};
};

struct PlayedGame {
  AssignedGame assigned;
  // From 1.
  int number = 0;
  Record record{};
  std::vector<TimedMove> moves{};
  std::optional<Result> result{};
  Milliseconds last_move{0};

  // It was played out: neither left unfinished nor forfeited by a failing agent.
  [[nodiscard]] bool counts() const { return result && !result->fault; }
};

struct ParticipantData {
  Participant participant;
  std::vector<PlayedGame> games{};
};

struct DataSet {
  Design design;
  const GameType* game = nullptr;
  Milliseconds read_at{0};
  // In the order in which they joined.
  std::vector<ParticipantData> participants{};
  std::map<std::string, std::string> consents{};
  // By whether they were scripted, then by arm.
  std::map<std::pair<bool, int>, ArmCounts> arm_counts{};

  [[nodiscard]] int withdrawn(bool scripted) const;
};

// Whether `folder` is a site's, and so may hold a study.
bool is_site_folder(const std::filesystem::path& folder);

// Throws InputError.
DataSet read_data_set(const Catalog& catalog, const std::filesystem::path& folder);

}  // namespace kibitz::people

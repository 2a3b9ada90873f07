#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bots/bot.hpp"

// A folder in which each file or subfolder is a bot. docs/bots.md gives the rules.

namespace kibitz {

struct BotFolder {
  std::filesystem::path folder;
  // Bots are built and run in copies under this folder, and built again only when they change.
  // `folder` itself is never written to. Several processes may share it.
  std::filesystem::path workshop;
  // False for a game that the GameMaster protocol cannot carry: GameInfo::game_master_move is
  // empty.
  bool game_master = true;
  int threads = 1;
  // Told of each build and each file that is passed over. Calls do not overlap.
  std::function<void(const std::string&)> report = [](const std::string& /*line*/) {};
};

// In order of name. A bot that cannot be built, or whose bot.toml is wrong, has Bot::failure set.
// Throws InputError if there is no such folder, it has no bots, or a compiler is not installed.
std::vector<Bot> build_bots(const BotFolder& bots);

// The same for one file or subfolder: `bots.folder` is the bot itself.
Bot build_one_bot(const BotFolder& bots);

}  // namespace kibitz

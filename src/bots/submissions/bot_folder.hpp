#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bots/bot.hpp"

// A folder, or an archive, in which each file, archive or subfolder is a bot.
// docs/bots.md gives the rules.

namespace kibitz {

struct BotFolder {
  std::filesystem::path folder;
  // Bots are built and run in copies under this folder, and built again only when they change.
  // `folder` itself is never written to. Several processes may share it.
  std::filesystem::path workshop;
  // It decides which protocols a bot may speak. Null stands for exec: and gm:.
  const GameType* game = nullptr;
  // Only gm: bots can play then.
  bool under_master = false;
  // For builds and games.
  bool sandbox = true;
  int threads = 1;
  // Told of each build and each file that is passed over. Calls do not overlap.
  std::function<void(const std::string&)> report = [](const std::string& /*line*/) {};
};

// In order of name. A bot that cannot be built, or whose bot.toml is wrong, has Bot::failure set.
// Throws InputError if there is no such folder, it has no bots, or this machine lacks a compiler
// or the sandbox.
std::vector<Bot> build_bots(const BotFolder& bots);

// The same for one file or subfolder: `bots.folder` is the bot itself.
Bot build_one_bot(const BotFolder& bots);

// The same in a temporary workshop, which lasts as long as this process.
Bot build_temporary_bot(const GameType& game, const std::filesystem::path& path, bool sandbox);

}  // namespace kibitz

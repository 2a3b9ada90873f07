#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.hpp"

// A game's extension for foreign files that are more or less than one whole record: they hold
// several games, name other files, or leave hidden cards out.

namespace kibitz {

struct ReadOptions {
  // The folder that the file is in. Without one, as for an upload, no other file is opened.
  std::optional<std::filesystem::path> folder{};
  // Which of the file's games, counted from 0.
  std::optional<std::size_t> game{};
  // Options of the game, for a file that does not state them.
  Settings settings{};
};

// Something that players at the table knew, and that the file does not give.
struct Gap {
  enum class Kind : std::uint8_t {
    // A card. Nothing useful can be said for a seat that saw it.
    kUnseen,
    // A detail of a move. Advice can be weighed over the ways in which it may have gone.
    kGuessed,
  };

  Kind kind;
  // They knew it once this many steps had been made.
  std::size_t steps;
  Seats seats;
  // What is missing, and how to give it.
  std::string text;
};

struct GameFile {
  // Whatever the file leaves out is made up here, so that the record can be played.
  Record record;
  // Earliest first.
  std::vector<Gap> gaps{};
  // The same moves with other made-up cards. Empty if nothing was made up.
  std::function<Record(std::uint64_t seed)> guess_again{};
};

// Takes the place of ForeignFormat::read for the files that the game's formats recognise.
struct GameReader {
  // Throws InputError.
  GameFile (*read)(const GameType& game, std::string_view text, const ReadOptions& options);
  // Whether it heeds ReadOptions::game and ReadOptions::settings.
  bool picks_game = false;
  bool takes_settings = false;
};

}  // namespace kibitz

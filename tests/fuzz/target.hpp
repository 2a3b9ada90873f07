#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.hpp"

// Each parser, wrapped for the fuzzer. CONTRIBUTING.md says how to run it.

namespace kibitz::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string name;
  // Inputs to start from. The tests require that each is accepted.
  std::function<Inputs()> seeds;
  // Throws InputError for input that the parser refuses. Any other exception is a finding.
  std::function<void(std::string_view input)> run;
  // The input may name files. For any other target, opening one is a finding.
  bool names_files = false;
  // The input has no words or lines.
  bool binary = false;
};
using Targets = std::vector<Target>;

Targets text_targets();
Targets game_targets();
Targets study_targets();
Targets submission_targets();
Targets protocol_targets();
Targets learning_targets();
Targets site_targets();
Targets all_targets();

const Catalog& catalog();

// Throws std::logic_error, and so makes a finding, unless the promise is kept.
void require(bool kept, const std::string& promise);

// A file of the checkout.
std::string sample(const std::string& relative);

// The folder that inputs are written to. It starts empty, and lasts as long as the process.
const std::filesystem::path& scratch();
// Gives the path.
std::string scratch_file(const std::string& name, std::string_view bytes);

// Takes the text up to `separator` off the front of `rest`.
std::string_view take_until(std::string_view& rest, char separator);

// A few steps of a game by `spec`, which must be quick. Throws InputError if `spec` is refused.
Record short_game(const Rules& rules, const std::string& spec, int steps);

// Whatever rules or record a parser has accepted must be fit to play, show, store and read back.
void use_rules(const Rules& rules, std::string_view input);
void use_record(const Record& record);

// The agents of a game that take no budget, or are quick with the one given here.
const std::vector<std::string>& quick_agents(const GameType& game);

}  // namespace kibitz::fuzz

#pragma once

#include <optional>
#include <string_view>

#include "bots/bot.hpp"

// Two kinds of SPEC that are no py: agent and still play in its worker.

namespace kibitz {

// llm:MODEL, or a built-in search with eval=py:FILE:CLASS. Nothing for any other SPEC.
std::optional<Bot> python_backed_bot(std::string_view spec, const std::filesystem::path& folder);

bool is_language_model(const Bot& bot);

// Its players forfeit only for an illegal move. Any other failure, such as the service's, is a
// std::runtime_error, which stops a run and stores no game. Throws InputError.
Entrant language_model_entrant(const Rules& rules, const Bot& bot, Limits limits);

}  // namespace kibitz

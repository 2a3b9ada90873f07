#include "bots/submissions/protocol_guess.hpp"

#include <string>

#include "base/error.hpp"
#include "bots/submissions/archive.hpp"

namespace kibitz {
namespace {

std::string searchable_text(const Project& project, const std::filesystem::path& file) {
  constexpr std::size_t kMostOfJar = std::size_t{32} << 20;
  if (file.extension() != ".jar") return project.words_of(file);
  try {
    return archive_contents(project.root / file, kMostOfJar);
  } catch (const InputError&) {
    return {};  // Java will say what is wrong with it.
  }
}

}  // namespace

std::optional<Protocol> protocol_spoken(const Project& project, const Paths& files,
                                        const Protocols& offered) {
  bool speaks_json = false;
  bool speaks_lines = false;
  for (const std::filesystem::path& file : files) {
    const std::string bytes = searchable_text(project, file);
    const auto holds = [&](const std::string& text) {
      return bytes.find(text) != std::string::npos;
    };
    const auto quotes = [&](const std::string& word) {
      return holds('"' + word + '"') || holds('\'' + word + '\'');
    };
    if (offered.game_master && holds("#name")) return Protocol::kGameMaster;
    speaks_json = speaks_json || holds("\"protocol") || holds("'protocol'") ||
                  (holds("protocol") && quotes("begin"));
    speaks_lines =
        speaks_lines || (offered.lines != nullptr &&
                         (holds(offered.lines->ready) || holds(offered.lines->library.name)));
  }
  if (speaks_json) return Protocol::kExec;
  if (speaks_lines) return Protocol::kLines;
  return {};
}

}  // namespace kibitz

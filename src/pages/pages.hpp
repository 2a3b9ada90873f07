#pragma once

#include <span>
#include <string_view>

// What web/ is bundled into. web/tools/embed.js writes the definitions.

namespace kibitz {

struct PageFile {
  std::string_view path;
  // For the Content-Type header.
  std::string_view type;
  std::string_view bytes;
  std::string_view gzipped;
};

// The web site: "/index.html", "/service-worker.js", and files under "/assets/" whose names change
// with their contents.
std::span<const PageFile> page_files();

// What a report needs to replay one game's records. Both can stand inside an HTML element.
struct ReplayViewer {
  // Empty for the plain board, which comes first and shows any game.
  std::string_view game;
  std::string_view script;
  std::string_view style;
};

std::span<const ReplayViewer> replay_viewers();

}  // namespace kibitz

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/common/limit_flags.hpp"
#include "cli/common/people.hpp"
#include "pages/pages.hpp"
#include "process/interrupt.hpp"
#include "server/net/network.hpp"
#include "server/site.hpp"

namespace kibitz::cli {
namespace {

constexpr int kUsualPort = 31337;

server::SiteCatalog read_site_catalog(const Arguments& arguments, const Catalog& catalog) {
  server::SiteCatalog site_catalog(catalog, read_limits(arguments));
  for (const std::string& bot : arguments.all("--bot")) {
    at_place("--bot " + in_quotes(bot), [&] {
      const std::size_t colon = bot.find(':');
      if (bot.find('=') == std::string::npos || colon > bot.find('=')) {
        throw InputError("give GAME:NAME=SPEC");
      }
      const Setting named = parse_setting(std::string_view(bot).substr(colon + 1));
      site_catalog.add_agent(catalog.game(bot.substr(0, colon)), named.key, named.value);
    });
  }
  for (const std::string& map : arguments.all("--map")) {
    at_place("--map " + in_quotes(map), [&] {
      const std::size_t colon = map.find(':');
      if (colon == std::string::npos) throw InputError("give GAME:FILE");
      site_catalog.add_map(catalog.game(map.substr(0, colon)), map.substr(colon + 1));
    });
  }
  return site_catalog;
}

server::SiteOptions site_options(const Arguments& arguments) {
  server::SiteOptions options{.data = arguments.text("--data").value_or("kibitz-data"),
                              .pages = page_files(),
                              .game_logs = arguments.text("--log-games")};
  if (const auto origin = arguments.text("--origin")) {
    options.origin = at_place("--origin", [&] { return server::normal_origin(*origin); });
  }
  options.pace = server::pace_named(arguments.text("--pace").value_or("normal"));
  if (const auto seconds = arguments.integer("--grace", {0, 86'400})) {
    options.grace = std::chrono::seconds(*seconds);
  }
  // More than there are cores, so that a few slow agents delay the others but do not stop them.
  options.threads = arguments.has("--threads") ? arguments.threads()
                                               : std::max(options.threads, 2 * arguments.threads());
  options.log = server::open_log(arguments.text("--log"));
  return options;
}

void stop_when_interrupted(server::Network& network) {
  constexpr server::Milliseconds kInterval{100};
  if (interrupted()) return network.stop();
  network.after(kInterval, [&network] { stop_when_interrupted(network); });
}

int run_serve(const Arguments& arguments, const Catalog& catalog) {
  std::optional<people::Study> study = study_from(arguments, catalog);
  server::SiteCatalog site_catalog = read_site_catalog(arguments, catalog);
  server::SiteOptions options = site_options(arguments);
  if (study) {
    options.data = study_folder(arguments, *study);
    options.lobby = false;
    if (arguments.has("--rehearse"))
      return rehearse(arguments, catalog, std::move(*study), options);
  }
  const auto network = server::Network::listen(
      arguments.text("--host").value_or("127.0.0.1"),
      static_cast<int>(arguments.integer("--port", {0, 65'535}).value_or(kUsualPort)));
  std::vector<std::string> origins;
  for (const std::string& address : network->addresses()) {
    origins.push_back(fmt::format("http://{}:{}", address, network->port()));
  }
  if (origins.size() > 1) options.shared_origin = origins[0];
  server::Site site(*network, std::move(site_catalog), options);
  const auto study_site = study ? open_study(site, std::move(*study)) : nullptr;
  const std::string study_lines =
      study_site ? study_links(*study_site, options.origin.value_or(origins[0])) : "";

  catch_interrupts();
  // A closed pipe for the log must not end the games.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  fmt::print("Kibitz is at {}/\n", origins.back());
  origins.pop_back();
  for (const std::string& origin : origins) fmt::print("From other devices: {}/\n", origin);
  if (options.origin) fmt::print("Its public address: {}/\n", *options.origin);
  fmt::print("{}Games are kept in {}. Ctrl-C stops it.\n", study_lines,
             printable(options.data.string()));
  std::fflush(stdout);

  stop_when_interrupted(*network);
  network->run(site);
  options.log("stopping; every game will go on from where it stands");
  return 0;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Open the web site, to play with friends and agents",
      .description = "Every move is kept on disk, so games go on after a restart.",
      .flags = with_limit_flags(
          {{"--host", "ADDRESS",
            "Where to listen (default 127.0.0.1; 0.0.0.0 lets other devices in)"},
           {"--port", "N", fmt::format("The port (default {}; 0 takes a free one)", kUsualPort)},
           {"--data", "DIR",
            "Where games are kept (default kibitz-data, or for a study FILE-data)"},
           {"--study", "FILE", "Run a study with people, in place of the open site"},
           {"--rehearse", "N", "Send N scripted participants through the study, and stop"},
           {"--origin", "URL", "The site's public address, if it has a name or is behind a proxy"},
           {"--bot", "GAME:NAME=SPEC", "Let visitors seat any agent, under that name", true},
           {"--map", "GAME:FILE", "Let visitors choose a map, under its file's name", true},
           {"--pace", "slow|normal|fast", "Of agents in new rooms (default normal)"},
           {"--grace", "SECONDS",
            "How long a player must be away before others may replace them (default 60)"},
           {"--log", "FILE", "Append the request log to a file, not to stderr"},
           {"--log-games", "DIR", "Tell each finished game in a text file there"},
           {"--threads", "N",
            "For agents to think on (default: twice the cores, and at least 8)"}}),
      .examples = {{"serve", "Play on this machine."},
                   {"serve --host 0.0.0.0", "Play with friends on the same network."},
                   {"serve --bot 'GAME:mine=exec:python3 mine.py'", "Play with your own bot."},
                   {"serve --study trust.toml", "Have people play beside your agents."}},
      .run = run_serve};
}

}  // namespace kibitz::cli

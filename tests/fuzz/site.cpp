#include <fmt/format.h>

#include <algorithm>

#include "base/digest.hpp"
#include "core/typed_match.hpp"
#include "fuzz/target.hpp"
#include "people/site/study_site.hpp"
#include "search/random_play.hpp"
#include "server/test_site.hpp"

// The site's routes and messages, without sockets. An input is a script. Each of its lines starts
// with a visitor, a, b or c, and a space:
//
//   a POST /api/rooms {...}   a request, with any method; a tab in its body stands for a line end
//   a : origin: null          a header for the next request
//   a > {"type":"start"}      a message on the visitor's socket to the latest room
//   a * 3                     the visitor's fourth legal move
//   a -                       the visitor leaves the room
//
// $ID stands for the latest room or upload.

namespace kibitz::fuzz {
namespace {

// Every game, but no agent that thinks.
const Catalog& idle_catalog() {
  static const Catalog games = [] {
    Catalog idle;
    for (const auto& game : catalog().games()) {
      auto copy = std::make_unique<GameType>(*game);
      copy->remove_agents_but("random");
      idle.add(std::move(copy));
    }
    return idle;
  }();
  return games;
}

constexpr std::string_view kStudyFile = R"(
game = "hanabi"
agents = ["random"]
settings.fuses = 1
pace = 0
recruiting.id_parameter = "pid"
consent.text = "May we?"
[[before.question]]
id = "fun"
type = "likert"
text = "Fun?"
[[before.question]]
id = "age"
type = "number"
text = "Age?"
[[before.question]]
id = "said"
type = "text"
text = "More?"
[[before.question]]
id = "pet"
type = "choice"
text = "Pet?"
choices = ["Cat", "Dog"]
)";

// Starting a site takes far longer than a script, so one serves many.
class Stage {
 public:
  explicit Stage(bool with_study)
      : site_([&](server::SiteCatalog& site_catalog, server::SiteOptions& options) {
          site_catalog = server::SiteCatalog(idle_catalog());
          options.lobby = !with_study;
          options.pace = server::Pace::kSlow;
          options.grace = {};
          options.log = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
        }) {
    if (!with_study) return;
    study_.emplace(site_.site(),
                   people::read_study(idle_catalog(), scratch_file("site.toml", kStudyFile)));
    site_.settle();
  }

  // Throws InputError at the end if any line was refused.
  void play(std::string_view script) {
    refusal_ = id_ = "";
    while (!script.empty()) {
      std::string line(take_until(script, '\n'));
      if (const std::size_t at = line.find("$ID"); at != std::string::npos)
        line.replace(at, 3, id_);
      if (line.size() > 2 && line[0] >= 'a' && line[0] <= 'c') act(line[0], line.substr(2));
    }
    // Which also makes them strangers to the next script.
    for (const char who : {'a', 'b', 'c'}) {
      if (study_) site_.post("/api/study/withdraw", "", server::token_of(who));
    }
    leave_all();
    if (!refusal_.empty()) throw InputError(refusal_);
  }

 private:
  void act(char who, std::string_view rest) {
    const std::string verb(take_until(rest, ' '));
    if (verb == ":") {
      const std::string_view name = take_until(rest, ':');
      headers_[std::string(name)] = rest.substr(rest.starts_with(' ') ? 1 : 0);
    } else if (verb == ">") {
      heard(client(who).say(std::string(rest)));
    } else if (verb == "*") {
      make_move(client(who), rest.empty() ? 0 : static_cast<std::uint8_t>(rest[0] - '0'));
    } else if (verb == "-") {
      client(who).leave();
      clients_.erase(who);
    } else {
      const std::string target(take_until(rest, ' '));
      send(who, {verb, target, std::exchange(headers_, {}), std::string(rest)});
    }
  }

  void send(char who, server::Request request) {
    std::ranges::replace(request.body, '\t', '\n');
    request.headers.emplace("authorization", "Bearer " + server::token_of(who));
    std::ignore = site_.site().refuse_socket(request);
    const server::Response response = site_.send(request);
    require(response.status != 500, "no request makes the server fail");
    for (const auto& [name, value] : response.headers) {
      require(value.find_first_of("\r\n") == std::string::npos, "a header is one line");
    }
    if (response.status >= 400) return heard(server::body_of(response).at("error"));
    if (request.method != "POST") return;
    const Json body = server::body_of(response);
    for (const char* path : {"/id", "/page/room"}) {
      const Json::json_pointer place(path);
      if (!body.contains(place) || !body[place].is_string()) continue;
      leave_all();
      id_ = body[place];
    }
  }

  void make_move(server::Client& player, std::size_t number) {
    if (!player.heard().latest.contains("state") || player.position()["legal"].empty()) {
      return heard("there is no move to make");
    }
    const Json legal = player.position()["legal"];
    heard(
        player.move(std::stoi(legal.begin().key()), legal.front()[number % legal.front().size()]));
  }

  void heard(const std::string& answer) {
    require(answer.find("went wrong in the server") == std::string::npos,
            "no message makes the server fail");
    if (answer != "ok") refusal_ = answer;
  }

  server::Client& client(char who) {
    return clients_.try_emplace(who, site_, id_.empty() ? "none" : id_, who).first->second;
  }

  void leave_all() {
    for (auto& [who, player] : clients_) player.leave();
    clients_.clear();
  }

  server::TestSite site_;
  std::optional<people::StudySite> study_;
  std::map<char, server::Client> clients_;
  server::Headers headers_;
  std::string id_;
  std::string refusal_;
};

Target stage_target(const std::string& name, std::function<Inputs()> seeds, bool with_study) {
  return {
      name, std::move(seeds),
      [with_study, stage = std::shared_ptr<Stage>(), plays = 0](std::string_view input) mutable {
        constexpr int kPlaysOnAStage = 200;
        if (plays++ % kPlaysOnAStage == 0) stage = std::make_shared<Stage>(with_study);
        stage->play(input);
      }};
}

Inputs route_seeds() {
  std::string record = write_record(short_game(*catalog().game("hanabi").rules(), "random", 2));
  std::ranges::replace(record, '\n', '\t');
  const std::string upload = "a POST /api/replays " + record + '\n';
  const std::string headers =
      "a GET /health\na POST /api/tokens\na : origin: http://localhost:31337\nb HEAD /api/rooms\n"
      "a : host: 127.0.0.1:31337\na GET /api/site";
  const std::string room =
      R"(a POST /api/rooms {"name":"A","game":"towers","settings":{"width":3,"turns":"2"},)"
      R"("seats":[null,{"agent":"random"}],"listed":true,"advice":false,"pace":"fast"})";
  return {
      headers,
      upload + "a GET /api/replays/$ID\na GET /api/replays/$ID/frames?from=1&count=1&seat=0&text=1",
      upload + "a GET /api/replays/$ID/record?format=hanab.live\na GET /api/replays/$ID/review",
      upload + R"(a POST /api/rooms {"name":"A","from":{"replay":"$ID","step":1},"start":true})",
      room,
      std::string(
          R"(a POST /api/real-tables {"game":"pandemic","position":"epidemics: 1 of 1; medic in lima: )"
          R"(paris, cairo, forecast; scientist in lima: tokyo, osaka, essen; on top: lagos, delhi; )"
          R"(player discards: milan, madrid, london"}
a POST /api/real-tables/$ID/advice {"serial":1,"line":["drive bogota"]}
a POST /api/real-tables/$ID {"serial":1,"add":"play forecast"}
a POST /api/real-tables/$ID {"serial":2,"add":"card delhi"}
a POST /api/real-tables/$ID {"serial":3,"keep":0}
b GET /api/real-tables/$ID)")};
}

Inputs message_seeds() {
  const auto room = [](std::string_view game, std::string_view more) {
    return fmt::format(R"(a POST /api/rooms {{"name":"A","game":"{}"{}}})"
                       "\n",
                       game, more);
  };
  const std::string both = R"(,"seats":["me","me"],"start":true)";
  return {room("hanabi", "") + R"(b > {"type":"sit","seat":1}
b > {"type":"stand","seat":1}
a > {"type":"configure","settings":{"players":3},"listed":false,"advice":true}
a > {"type":"seat_agent","seat":2,"agent":"random"}
b > {"type":"sit","seat":1}
a > {"type":"start"}
a * 7
b -
a > {"type":"seat_agent","seat":1,"agent":"random"}
b > {"type":"sit","seat":1})",
          room("pandemic", both) + R"(a * 0
a > {"type":"undo","serial":1}
a > {"type":"pace","pace":"fast"})",
          room("towers", "") + R"(a GET /api/rooms/$ID/agents
a POST /api/rooms/$ID/map?name=m {"MAP_SIZE_X":3,"MAP_SIZE_Y":2,"path":[[0,0],[1,0],[1,1],[2,1]],"obstacles":[]})",
          room("towers", both) + "a * 1\na * 9",
          room("breakthrough", both) + R"(a > {"type":"advise","seat":0}
a > {"type":"move","serial":0,"seat":0,"move":"a2a3"}
a > {"type":"note","seat":0,"key":"a3","text":"Mine","sender":"page","number":1}
a > {"type":"resign","seat":1}
a > {"type":"rematch"})",
          room("breakthrough", "") + R"(c > {"type":"chat","text":"Hello"}
c > {"type":"point","place":"a2"}
c > {"type":"ping"}
c > {"type":"hello","token":")" +
              server::token_of('c') + R"(","name":"Cy","text":true})"};
}

Inputs participant_seeds() {
  return {R"(a GET /api/study
a POST /api/study/join {"id":"","scripted":false,"consent":")" +
          digest("May we?") + R"("}
a GET /api/study/progress
a POST /api/study/progress {"stop":0,"answers":{"fun":2,"age":30.5,"said":"No","pet":"Cat"}}
a POST /api/study/progress {"stop":1,"answers":{}}
a * 0
a POST /api/study/withdraw)"};
}

}  // namespace

Targets site_targets() {
  Target study = stage_target("study_routes", participant_seeds, true);
  study.names_files = true;  // Its own study's.
  return {stage_target("site_routes", route_seeds, false),
          stage_target("site_messages", message_seeds, false), std::move(study)};
}

}  // namespace kibitz::fuzz

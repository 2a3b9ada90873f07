#include "server/routes/real_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "coach/coach_json.hpp"
#include "coach/game_json.hpp"
#include "coach/turns.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"
#include "server/store/real_table_store.hpp"

namespace kibitz::server {
namespace {

constexpr std::size_t kLongestPosition = 16'000;
constexpr int kRealTablesListed = 20;
constexpr int kMostWaitingAdvice = 32;

Json body_with(const Request& request, const std::vector<std::string>& keys) {
  return with_known_keys(parse_json(decode_text(request.body)), keys);
}

Json question_json(const std::optional<CardQuestion>& question) {
  if (!question) return {};
  Json options = Json::array();
  for (const auto& [card, chance] : question->options)
    options.push_back({{"card", card}, {"chance", chance}});
  return {{"deck", question->deck}, {"text", question->text}, {"options", options}};
}

// TableState. Its log leaves out the first `known` steps.
Json table_state(const RealTableData& table, const PlayedTable& played, bool yours,
                 std::size_t known) {
  const Record& record = played.record;
  const Rules& rules = *record.rules;
  const Seats all = Seats::below(rules.seats());
  known = std::min(known, record.history.steps.size());
  Json log = Json::array();
  int turn = 0;
  const auto match = replay_by_turns(record, [&](const Match& now, int next_turn) {
    if (now.steps().size() > known) log.push_back(entry_json(now, turn, all));
    turn = next_turn;
  });
  const bool moving = yours && !played.followed.question;
  Json legal = Json::array();
  for (const Seat seat : all) {
    legal.push_back(Json::array());
    for (const Action move : moving ? match->legal(seat) : std::span<const Action>())
      legal.back().push_back(rules.move_text(move));
  }
  return {
      {"game", table.game},
      {"serial", table.serial},
      {"yours", yours},
      {"settings", settings_json(rules.options().settings())},
      {"entries", table.entries.size()},
      {"undo_to", played.followed.undo_to},
      {"from", known},
      {"log", log},
      {"view", match->view_json(all)},
      {"to_act", seats_json(match->to_act())},
      {"legal", legal},
      {"question", question_json(played.followed.question)},
      {"instructions", played.followed.instructions},
      {"position", played.followed.question ? "" : real_table_of(rules.type()).position(*match)},
      {"result", result_json(result_of(record, *match))}};
}

class RealTables : public std::enable_shared_from_this<RealTables> {
 public:
  explicit RealTables(const Services& services) : services_(services) {
    require_real_tables(services.database);
  }

  void list(const Request& request, const std::string& /*id*/, const Reply& reply) {
    Json games = Json::array();
    for (const auto& game : catalog().games()) {
      if (game->extension<RealTable>() != nullptr) games.push_back(game->info().name);
    }
    Json mine = Json::array();
    for (const RealTableData& table :
         real_tables_of(services_.database, token_if_any(request), kRealTablesListed)) {
      mine.push_back(
          {{"id", table.id},
           {"game", table.game},
           {"updated", std::chrono::duration_cast<std::chrono::seconds>(table.updated).count()}});
    }
    reply(json_response({{"games", games}, {"mine", mine}}));
  }

  void box(const Request& /*request*/, const std::string& name, const Reply& reply) {
    const GameType& game = catalog().game(name);
    reply(json_response(real_table_of(game).box(game)));
  }

  // A position that is refused is an answer here, since the set-up page asks after every tap.
  void check(const Request& request, const std::string& /*id*/, const Reply& reply) {
    const RealTableData table = wished(request);
    try {
      (void)PlayedTable(catalog(), table);
    } catch (const InputError& error) {
      return reply(json_response({{"problem", error.what()}}));
    }
    reply(json_response({{"problem", nullptr}}));
  }

  void create(const Request& request, const std::string& /*id*/, const Reply& reply) {
    RealTableData table = wished(request);
    table.token = bearer_token(request);
    table.game = PlayedTable(catalog(), table).record.rules->type().info().name;
    table.id = new_id();
    save(table);
    reply(json_response({{"id", table.id}}, 201));
  }

  void show(const Request& request, const std::string& id, const Reply& reply) {
    const RealTableData table = stored(id);
    if (query_value(request, "serial") == std::to_string(table.serial))
      return reply(json_response({{"unchanged", true}}));
    reply(json_response(
        table_state(table, {catalog(), table}, table.token == token_if_any(request), 0)));
  }

  void change(const Request& request, const std::string& id, const Reply& reply) {
    const Json body = body_with(request, {"serial", "add", "keep"});
    RealTableData table = own(request, id, body);
    if (body.contains("add") == body.contains("keep")) throw InputError("give either add or keep");
    const std::size_t known = PlayedTable(catalog(), table).record.history.steps.size();
    if (body.contains("keep")) {
      table.entries.resize(json_integer(body["keep"], "keep", 0, std::ssize(table.entries)));
    } else if (table.entries.size() < kMaxSteps) {
      table.entries.push_back(text_field(body, "add", kMaxSpec));
    } else {
      throw InputError(fmt::format("a game has at most {} entries", kMaxSteps));
    }
    ++table.serial;
    const Json state = table_state(table, {catalog(), table}, true, known);
    save(table);
    unsaved_.insert(id);
    services_.database.then([self = shared_from_this(), id] { self->unsaved_.erase(id); });
    reply(json_response(state));
  }

  void advise(const Request& request, const std::string& id, const Reply& reply) {
    const Json body = body_with(request, {"serial", "line", "judge"});
    const PlayedTable played(catalog(), own(request, id, body));
    const std::shared_ptr<const Match> match = replay(played.record);
    if (match->over() || played.followed.question ||
        match->rules().type().extension<TurnAdviser>() == nullptr)
      throw InputError("there is no move to advise on");
    if (std::ssize(replies_) == kMostWaitingAdvice)
      throw HttpError(503, "the site is busy; try again in a moment");
    // The reply stays on the loop's thread, since it holds the connection.
    const auto waiting = replies_.insert(replies_.end(), reply);
    services_.workers.run(
        id + " advice", Workers::Lane::kAwaited, [self = shared_from_this(), waiting, match, body] {
          const Response response = answer_or_problem([&] {
            return json_response(
                plans_json(*match, {Seats::below(match->rules().seats()), true}, body, false));
          });
          self->services_.loop.post([self, waiting, response] {
            (*waiting)(response);
            self->replies_.erase(waiting);
          });
        });
  }

 private:
  [[nodiscard]] const Catalog& catalog() const { return services_.site_catalog.catalog(); }

  static std::string token_if_any(const Request& request) {
    return header(request, "authorization").empty() ? "" : bearer_token(request);
  }

  static RealTableData wished(const Request& request) {
    const Json body = body_with(request, {"game", "position"});
    return {"", "", text_field(body, "game", kMaxKey),
            text_field(body, "position", kLongestPosition)};
  }

  void save(RealTableData& table) const {
    table.updated = services_.loop.now();
    save_real_table(services_.database, table);
  }

  [[nodiscard]] RealTableData stored(const std::string& id) const {
    std::optional<RealTableData> table = find_real_table(services_.database, id);
    if (!table) throw HttpError(404, "there is no such game");
    return std::move(*table);
  }

  // The visitor's own table, as it was when they saw it last.
  [[nodiscard]] RealTableData own(const Request& request, const std::string& id,
                                  const Json& body) const {
    RealTableData table = stored(id);
    if (table.token != bearer_token(request))
      throw HttpError(403, "only the browser that set this game up can change it");
    const std::int64_t serial = json_integer(json_field(body, "serial"), "serial", 0,
                                             std::numeric_limits<std::int32_t>::max());
    if (serial != table.serial || unsaved_.contains(id))
      throw HttpError(409, "the game has moved on in another window");
    return table;
  }

  Services services_;
  // The tables whose latest change is not on disk yet, and so cannot be read.
  std::set<std::string> unsaved_;
  std::list<Reply> replies_;
};

}  // namespace

std::vector<Route> real_table_routes(const Services& services) {
  const auto tables = std::make_shared<RealTables>(services);
  const auto to = [&](auto handler) { return std::bind_front(handler, tables); };
  return {{"GET", "/api/real-tables", to(&RealTables::list)},
          {"POST", "/api/real-tables", to(&RealTables::create), true},
          {"GET", "/api/boxes/*", to(&RealTables::box)},
          {"POST", "/api/positions", to(&RealTables::check)},
          {"GET", "/api/real-tables/*", to(&RealTables::show)},
          {"POST", "/api/real-tables/*", to(&RealTables::change)},
          {"POST", "/api/real-tables/*/advice", to(&RealTables::advise)}};
}

}  // namespace kibitz::server

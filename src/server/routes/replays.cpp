#include "server/routes/replays.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "coach/game_file.hpp"
#include "coach/game_json.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"
#include "server/rooms/meanings.hpp"
#include "server/rooms/rooms.hpp"
#include "server/store/real_table_store.hpp"

namespace kibitz::server {
namespace {

// Reads games on the workers, a bounded number at once.
class ReplayJobs : public std::enable_shared_from_this<ReplayJobs> {
 public:
  explicit ReplayJobs(const Services& services) : services_(services) {}

  void run(std::function<Response()> work, Reply reply) {
    // With so few keys, replays cannot take every thread.
    constexpr int kThreads = 2;
    if (std::ssize(replies_) == kMaxReplayJobs) {
      throw HttpError(503, "the site is busy; try again in a moment");
    }
    // The reply stays on the loop's thread, since it holds the connection.
    const std::uint64_t number = next_number_++;
    replies_.emplace(number, std::move(reply));
    services_.workers.run(
        fmt::format("replays {}", number % kThreads), Workers::Lane::kAwaited,
        [self = shared_from_this(), number, work = std::move(work)] {
          self->services_.loop.post([self, number, response = self->attempt(work)]() mutable {
            self->replies_.extract(number).mapped()(std::move(response));
          });
        });
  }

 private:
  [[nodiscard]] Response attempt(const std::function<Response()>& work) const {
    try {
      return answer_or_problem(work);
    } catch (const std::exception& error) {
      services_.log(error.what());
      return problem_response(500, "something went wrong in the server");
    }
  }

  Services services_;
  std::uint64_t next_number_ = 0;
  std::map<std::uint64_t, Reply> replies_;
};

std::optional<int> query_number(const Request& request, const std::string& key, int most) {
  const std::optional<std::string> text = query_value(request, key);
  if (!text) return {};
  const OptionSpec spec = OptionSpec::integer(key, 0, {0, static_cast<double>(most)}, "");
  return Options({spec}, {{key, *text}}).integer(key);
}

struct FoundReplay {
  std::string id;
  Record record;
  std::vector<Handover> handovers;
  // Nothing for an upload or a real table.
  std::optional<RoomData> room;
};

Response replay_answer(const FoundReplay& found, const Request& /*request*/) {
  const Record& record = found.record;
  Json log = log_json(record, Seats::below(record.rules->seats()));
  if (found.room) add_meanings(log, *found.room, record);
  return json_response({{"id", found.id},
                        {"game", record.rules->type().info().name},
                        {"settings", settings_json(record.rules->options().settings())},
                        {"players", record.players},
                        {"handovers", handovers_json(found.handovers)},
                        {"log", std::move(log)},
                        {"result", result_json(result_of(record, *replay(record)))}});
}

Response frames_answer(const FoundReplay& found, const Request& request) {
  const Record& record = found.record;
  const int seats = record.rules->seats();
  const int last = static_cast<int>(record.history.steps.size());
  const int from = query_number(request, "from", last).value_or(0);
  const int count = query_number(request, "count", kMaxFrames).value_or(kMaxFrames);
  const std::optional<int> seat = query_number(request, "seat", seats - 1);
  FramePacker packer({seat ? Seats::of(static_cast<Seat>(*seat)) : Seats::below(seats),
                      query_number(request, "text", 1) == 1});
  Json frames = Json::array();
  replay(record, [&](const Match& match) {
    const auto step = std::ssize(match.steps());
    if (step >= from && step < from + count) frames.push_back(packer.next(match));
  });
  return json_response({{"from", from}, {"frames", std::move(frames)}});
}

Response record_answer(const FoundReplay& found, const Request& request) {
  const Record& record = found.record;
  const GameType& game = record.rules->type();
  const std::string stem = normal_name(game.info().name) + '-' + found.id;
  const std::optional<std::string> wanted = query_value(request, "format");
  if (!wanted) {
    return download_response(stem + ".jsonl", "application/jsonl",
                             write_record(record, found.handovers));
  }
  std::string accepted = "none, for a record";
  for (const ForeignFormat& format : game.formats()) {
    if (!format.write) continue;
    if (normal_name(format.name) == normal_name(*wanted)) {
      return download_response(stem + ".json", "application/json", format.write(record));
    }
    accepted += "; " + format.name;
  }
  throw InputError(fmt::format("unknown format {}; give {}", in_quotes(*wanted), accepted));
}

Route upload_route(const Services& services, const std::shared_ptr<ReplayJobs>& jobs) {
  const auto serve = [services, jobs](const Request& request, const std::string&,
                                      const Reply& reply) {
    bearer_token(request);
    const auto check = [&catalog = services.site_catalog.catalog(), bytes = request.body] {
      const std::string text = decode_text(bytes);
      const Record record = read_game_text(catalog, text);
      if (record.history.steps.size() > kMaxSteps) {
        throw InputError(fmt::format("a game on the site has at most {} steps", kMaxSteps));
      }
      return Response{.body = write_record(record, read_handovers(catalog, text))};
    };
    jobs->run(check, [services, reply](Response checked) {
      if (checked.status != 200) return reply(std::move(checked));
      const std::string id = new_id();
      services.store.add_upload(id, checked.body);
      reply(json_response({{"id", id}}, 201));
    });
  };
  return {"POST", "/api/replays", serve, true};
}

}  // namespace

std::function<Record()> find_replay(const Services& services, const std::string& id) {
  const Catalog& catalog = services.site_catalog.catalog();
  if (std::optional<std::string> text = services.store.upload(id)) {
    return [&catalog, text = std::move(*text)] { return read_record(catalog, text); };
  }
  if (std::optional<RealTableData> table = find_real_table(services.database, id)) {
    return [&catalog, table = std::move(*table)] { return PlayedTable(catalog, table).record; };
  }
  std::optional<RoomData> room = services.store.room(id);
  if (!room || room->policy.hidden) throw HttpError(404, "there is no such game");
  if (room->phase != Phase::kOver) throw HttpError(409, "this game is not over yet");
  return [&catalog, room = std::move(*room), moves = services.store.moves(id)] {
    return stored_record(catalog, room, moves);
  };
}

std::function<std::vector<Handover>()> replay_handovers(const Services& services,
                                                        const std::string& id) {
  if (std::optional<std::string> text = services.store.upload(id)) {
    return [&catalog = services.site_catalog.catalog(), text = std::move(*text)] {
      return read_handovers(catalog, text);
    };
  }
  return [handovers = services.store.room(id).value_or(RoomData()).handovers] { return handovers; };
}

std::vector<Route> replay_routes(const Services& services) {
  using Answer = Response (*)(const FoundReplay&, const Request&);
  const auto jobs = std::make_shared<ReplayJobs>(services);
  const auto route = [&](const char* pattern, Answer answer) {
    return Route{
        "GET", pattern,
        [services, jobs, answer](const Request& request, const std::string& id,
                                 const Reply& reply) {
          jobs->run([read = find_replay(services, id), handovers = replay_handovers(services, id),
                     room = services.store.room(id), answer, request,
                     id] { return answer({id, read(), handovers(), room}, request); },
                    reply);
        }};
  };
  return {route("/api/replays/*", replay_answer), route("/api/replays/*/frames", frames_answer),
          route("/api/replays/*/record", record_answer), upload_route(services, jobs)};
}

}  // namespace kibitz::server

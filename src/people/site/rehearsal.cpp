#include "people/site/rehearsal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/words.hpp"
#include "people/design/consent.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::people {

class Rehearsal::Script {
 public:
  enum class Ending : std::uint8_t { kCompletes, kLeaves, kWithdraws };

  Script(server::Site& site, const Design& design, Ending its_ending, std::uint64_t seed,
         std::function<void()> done)
      : ending(its_ending),
        site_(&site),
        design_(&design),
        pages_(pages_of(design)),
        rng_(seed),
        last_page_(ending == Ending::kCompletes ? pages_.size() : rng_.below(pages_.size() - 1)),
        done_(std::move(done)) {}

  void start() {
    const std::string& consent = design_->logistics.consent;
    post("join", {{"id", "scripted-" + server::new_id()},
                  {"consent", consent_digest(consent)},
                  {"scripted", true}});
  }

  // What it did, for the audit.
  const Ending ending;
  const std::string token = server::new_token();
  std::vector<std::string> answers;
  // By game.
  std::vector<std::vector<std::string>> moves;
  std::size_t page = 0;

 private:
  static constexpr std::size_t kOnceIn = 10;

  // The receiving end of a WebSocket.
  class SocketLink final : public server::Link {
   public:
    explicit SocketLink(Script& script) : script_(&script) {}
    void send(std::shared_ptr<const std::string> text) override {
      script_->hear(parse_json(*text));
    }
    void close() override {}

   private:
    Script* script_;
  };

  [[nodiscard]] server::Request request(const char* method, const std::string& path) const {
    return {method, path, {{"host", "localhost"}, {"authorization", "Bearer " + token}}};
  }

  void post(const std::string& route, const Json& body, bool may_repeat = true) {
    server::Request sent = request("POST", "/api/study/" + route);
    sent.body = json_text(body);
    if (may_repeat && rng_.below(kOnceIn) == 0) site_->answer(sent, [](const server::Response&) {});
    site_->answer(sent, [this, route](const server::Response& response) {
      if (response.status != 200)
        throw std::runtime_error("a script was refused: " + response.body);
      route == "withdraw" ? done_() : follow(parse_json(response.body));
    });
  }

  void leave() { ending == Ending::kWithdraws ? post("withdraw", Json::object()) : done_(); }

  void follow(const Json& progress) {
    const Json& shown = progress.at("page");
    page = progress.at("stop").get<std::size_t>();
    const Page& at = pages_[page];
    if (at.kind == Page::Kind::kDone) return done_();
    if (at.kind == Page::Kind::kGame) {
      room_ = shown.at("room").get<std::string>();
      moves.emplace_back();
      return connect();
    }
    if (page == last_page_) return leave();
    Json given = Json::object();
    if (at.kind == Page::Kind::kCheck) {
      for (const Question& question : design_->tutorial.check.questions) {
        given[question.id] =
            shown.contains("mistakes") ? question.correct : rng_.pick(question.choices);
      }
    } else if (at.kind == Page::Kind::kQuestions) {
      for (const Question& question : design_->form(at.form).questions) {
        answers.push_back(question.checked(given[question.id] = answer(question)));
      }
    }
    post("progress", {{"stop", page}, {"answers", given}}, at.kind != Page::Kind::kCheck);
  }

  Json answer(const Question& question) {
    if (question.optional && rng_.below(2) == 0) return {};
    switch (question.type) {
      case Question::Type::kLikert: return rng_.below(question.choices.size()) + 1;
      case Question::Type::kChoice: return rng_.pick(question.choices);
      case Question::Type::kText:
        return fmt::format("A scripted answer, number {}.", rng_.below(1000));
      case Question::Type::kNumber: break;
    }
    constexpr double kSpan = 100;
    const double low = question.min.value_or(question.max.value_or(kSpan) - kSpan);
    const double high = question.max.value_or(low + kSpan);
    return std::clamp(std::round(std::lerp(low, high, rng_.unit())), low, high);
  }

  void connect() {
    link_ = std::make_shared<SocketLink>(*this);
    socket_ = site_->open_socket(request("GET", fmt::format("/api/rooms/{}/socket", room_)), link_);
    tell({{"type", "hello"}, {"token", token}, {"name", "Script"}});
  }

  void hang_up() {
    std::exchange(socket_, {})->closed();
    link_.reset();
  }

  void tell(const Json& message) { socket_->heard(json_text(message)); }

  void hear(const Json& message) {
    const Json& type = message.at("type");
    if (type == "error" && message.at("code") != "stale") {
      throw std::runtime_error("a script was refused: " + json_text(message));
    }
    if (type == "room") may_ask_ = message["room"].at("advice").get<bool>();
    if (type == "advice") play(message.at("choices").at(0).at("move").get<std::string>());
    if (type != "state") return;
    const Json& position = message.at("position");
    if (!position.at("result").is_null()) {
      hang_up();
      return page == last_page_ ? leave() : post("progress", {{"stop", page}});
    }
    if (position.at("legal").empty()) return;
    if (page == last_page_ && rng_.below(3) == 0) {
      hang_up();
      return leave();
    }
    if (rng_.below(2 * kOnceIn) == 0) {
      hang_up();
      return connect();
    }
    serial_ = position.at("serial").get<std::int64_t>();
    if (may_ask_ && rng_.below(kOnceIn) == 0)
      return tell({{"type", "advise"}, {"seat", design_->seat}});
    play(rng_.pick(position["legal"].front()).get<std::string>());
  }

  void play(const std::string& move) {
    moves.back().push_back(move);
    const Json message = {
        {"type", "move"}, {"serial", serial_}, {"seat", design_->seat}, {"move", move}};
    tell(message);
    if (rng_.below(kOnceIn) == 0) tell(message);
  }

  server::Site* site_;
  const Design* design_;
  std::vector<Page> pages_;
  Rng rng_;
  std::size_t last_page_;
  std::function<void()> done_;
  std::string room_;
  std::shared_ptr<SocketLink> link_;
  std::shared_ptr<server::Listener> socket_;
  std::int64_t serial_ = 0;
  bool may_ask_ = false;
};

Rehearsal::Rehearsal(server::Site& site, const StudySite& study, int participants,
                     std::uint64_t seed, std::function<void()> done)
    : left_(participants) {
  const auto one_done = [this, all_done = std::move(done)] {
    if (--left_ == 0) all_done();
  };
  for (int i = 1; i <= participants; ++i) {
    const Script::Ending ending = i % 10 == 0  ? Script::Ending::kWithdraws
                                  : i % 5 == 0 ? Script::Ending::kLeaves
                                               : Script::Ending::kCompletes;
    scripts_.push_back(std::make_shared<Script>(site, study.study().design, ending,
                                                derive_seed(seed, i), one_done));
    site.services().loop.post([script = scripts_.back().get()] { script->start(); });
  }
}

Rehearsal::~Rehearsal() = default;

std::string Rehearsal::audit(const DataSet& data) const {
  const auto require = [](bool holds, std::string_view what) {
    if (!holds) throw std::runtime_error(fmt::format("the rehearsal failed: {}", what));
  };
  std::map<Script::Ending, int> endings;
  std::size_t moves = 0;
  std::size_t answers = 0;
  for (const auto& script : scripts_) {
    ++endings[script->ending];
    const auto token = [](const ParticipantData& each) { return each.participant.token; };
    const auto found = std::ranges::find(data.participants, script->token, token);
    require((found == data.participants.end()) == (script->ending == Script::Ending::kWithdraws),
            "a participant is missing, or is kept after withdrawing");
    if (found == data.participants.end()) continue;
    const Participant& kept = found->participant;
    require(kept.page == script->page && kept.scripted, kept.label() + " is not where it stopped");
    require(std::ranges::equal(kept.answers, script->answers, {}, &Answer::value),
            kept.label() + " has other answers than it gave");
    std::vector<std::vector<std::string>> made;
    for (const PlayedGame& game : found->games) {
      made.emplace_back();
      for (const TimedMove& move : game.moves) {
        if (move.stored.seat == data.design.seat) made.back().push_back(move.stored.move);
      }
      moves += made.back().size();
      require(!game.result || game.counts(),
              fmt::format("the agent of \"{}\" failed; the log says how",
                          data.design.conditions[game.assigned.plan.condition].name));
    }
    require(made == script->moves, kept.label() + " has other moves than it made");
    answers += kept.answers.size();
  }
  std::vector<int> assigned;
  for (int arm = 0; data.arm_counts.contains({true, arm}); ++arm) {
    const ArmCounts counts = data.arm_counts.at({true, arm});
    const auto kept = std::ranges::count_if(data.participants, [&](const ParticipantData& each) {
      return each.participant.scripted && each.participant.arm == arm;
    });
    require(kept + counts.withdrawn == counts.assigned, "the counts by arm do not add up");
    assigned.push_back(counts.assigned);
  }
  require(!data.design.blocks || std::ranges::max(assigned) - std::ranges::min(assigned) <= 1,
          "the arms are out of balance");
  return fmt::format(
      "{}: {} completed, {} left on the way and {} withdrew.\n"
      "Scripted participants assigned to each arm: {}.\n"
      "The data holds exactly the {} and {} of those who did not withdraw.\n",
      counted(scripts_.size(), "scripted participant"), endings[Script::Ending::kCompletes],
      endings[Script::Ending::kLeaves], endings[Script::Ending::kWithdraws],
      fmt::join(assigned, ", "), counted(moves, "move"), counted(answers, "answer"));
}

}  // namespace kibitz::people

#include "server/rooms/audience.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "base/json.hpp"
#include "coach/game_json.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

void Audience::add(const std::shared_ptr<Visitor>& visitor) {
  const auto count = [&](const auto& fits) {
    return static_cast<std::size_t>(std::ranges::count_if(visitors_, fits));
  };
  if (count([&](const auto& other) { return other->token == visitor->token; }) >= kMaxTabs) {
    throw InputError(fmt::format("this room is already open {} times; close a tab", kMaxTabs));
  }
  if (!room_->data.has_member(visitor->token) && count([&](const auto& other) {
                                                   return !room_->data.has_member(other->token);
                                                 }) >= kMaxObservers) {
    throw InputError(fmt::format("this room already has {} observers", kMaxObservers));
  }
  visitors_.push_back(visitor);
}

void Audience::remove(const Visitor& visitor) {
  std::erase_if(visitors_, [&](const auto& other) { return other.get() == &visitor; });
  std::erase_if(left_at_, [&](const auto& left) { return !room_->data.has_member(left.first); });
  if (room_->data.has_member(visitor.token)) left_at_[visitor.token] = room_->services.loop.now();
}

void Audience::rename(const std::string& token, const std::string& name) {
  for (const auto& visitor : visitors_) {
    if (visitor->token == token) visitor->name = name;
  }
}

void Audience::send_all_away() {
  for (const auto& visitor : std::exchange(visitors_, {})) {
    visitor->refuse("gone", "this room has been deleted");
    visitor->close();
  }
}

bool Audience::present(const std::string& token) const {
  return std::ranges::any_of(visitors_, [&](const auto& other) { return other->token == token; });
}

bool Audience::gone(const std::string& token) const {
  return !present(token) &&
         room_->services.loop.now() - *last_heard(token) >= room_->services.grace;
}

bool Audience::misses_someone() const {
  return gone(room_->data.host) ||
         std::ranges::any_of(room_->data.seats, [&](const Holder& holder) {
           return holder.is_person() && gone(holder.token);
         });
}

std::optional<Milliseconds> Audience::last_heard(const std::string& token) const {
  const auto left = left_at_.find(token);
  Milliseconds heard = left == left_at_.end() ? loaded_at_ : left->second;
  for (const Visitor* tab : tabs_of(token)) {
    if (!tab->pings) return {};
    heard = std::max(heard, tab->heard_at);
  }
  return heard;
}

std::vector<const Visitor*> Audience::tabs_of(const std::string& token) const {
  std::vector<const Visitor*> tabs;
  for (const auto& visitor : visitors_) {
    if (visitor->token == token) tabs.push_back(visitor.get());
  }
  return tabs;
}

// Players are not left stranded by a host who has gone.
bool Audience::is_host(const std::string& token) const {
  const RoomData& data = room_->data;
  return !data.policy.locked && (token == data.host || (data.has_member(token) && gone(data.host)));
}

Json Audience::room_json(const std::string& token) const {
  Json seats = Json::array();
  for (const Seat seat : Seats::below(room_->rules->seats())) {
    const Holder& holder = room_->data.seats[seat];
    if (holder.empty()) {
      seats.push_back({{"kind", "empty"}});
    } else if (holder.is_person()) {
      seats.push_back({{"kind", "person"},
                       {"name", holder.name},
                       {"you", holder.token == token},
                       {"present", present(holder.token)},
                       {"gone", gone(holder.token)}});
    } else {
      seats.push_back({{"kind", "agent"},
                       {"name", room_->data.shown_name(seat)},
                       {"ceiling", holder.ceiling && room_->data.policy.agent_alias.empty()},
                       {"yours", holder.token == token}});
    }
  }
  Json observers = Json::array();
  std::set<std::string_view> listed;
  for (const auto& visitor : visitors_) {
    if (room_->data.seats_of(visitor->token).empty() && listed.insert(visitor->token).second) {
      observers.push_back(visitor->name);
    }
  }
  return {{"id", room_->data.id},
          {"game", room_->data.game},
          {"phase", name_of(room_->data.phase)},
          {"settings", settings_json(room_->rules->options().settings())},
          {"chosen", settings_json(room_->data.chosen)},
          {"seats", std::move(seats)},
          {"observers", std::move(observers)},
          {"host", is_host(token)},
          {"meanings", room_->data.policy.explains_hints},
          {"listed", room_->data.listed},
          {"advice", room_->data.advice},
          {"pace", name_of(room_->data.pace)},
          {"continued", room_->data.continued ? Json(*room_->data.continued) : Json()},
          {"handovers", handovers_json(room_->data.handovers)},
          {"fixed", room_->data.policy.locked},
          {"rematch", room_->data.rematch.empty() ? Json() : Json(room_->data.rematch)},
          {"rematch_same_start", room_->data.rematch_same_start}};
}

void Audience::tell_room() const {
  const auto text_for = [&](const std::string& token) {
    return message_text({{"type", "room"}, {"room", room_json(token)}});
  };
  std::shared_ptr<const std::string> for_strangers;
  for (const auto& visitor : visitors_) {
    if (room_->data.has_member(visitor->token)) {
      visitor->send(text_for(visitor->token));
      continue;
    }
    if (!for_strangers) for_strangers = text_for(visitor->token);
    visitor->send(for_strangers);
  }
}

std::shared_ptr<const std::string> Audience::state_text(std::string_view cause,
                                                        const Visitor& visitor,
                                                        ViewTexts& views) const {
  const Seats viewers = room_->data.seats_of(visitor.token);
  Json state = {{"type", "state"},
                {"cause", cause},
                {"from", room_->table->steps()},
                {"log", Json::array()},
                {"position", nullptr}};
  if (cause == "sync") {
    state["from"] = 0;
    state["log"] = room_->table->log(viewers);
  } else if (cause == "step") {
    state["from"] = room_->table->steps() - 1;
    state["log"].push_back(room_->table->last_entry(viewers));
  }
  room_->meanings.add_to(state["log"], room_->services, room_->data, *room_->table);
  Json& position = state["position"] =
      room_->table->bare_position(viewers, room_->data.agent_seats());
  position["serial"] = room_->serial();
  if (!room_->data.policy.undo) position["may_undo"] = false;

  // Writing views is most of the work for a move, and in a game with open hands all are the same.
  const Match& match = room_->table->match();
  const Viewer viewer{room_->table->view_seats(viewers), visitor.wants_text};
  std::vector<std::uint8_t> bytes = match.view_bytes(viewer.seats);
  // Views that have no bytes cannot be compared, so they are never shared between seats.
  if (bytes.empty()) bytes.push_back(viewer.seats.word());
  std::string& view = views[{std::move(bytes), viewer.text}];
  if (view.empty()) view = json_text(view_for(match, viewer));
  constexpr std::string_view kKey = R"("view":)";
  constexpr std::string_view kGap = R"("view":null)";
  std::string text = json_text(state);
  text.replace(text.rfind(kGap) + kKey.size(), kGap.size() - kKey.size(), view);
  return std::make_shared<const std::string>(std::move(text));
}

void Audience::tell_state(std::string_view cause) const {
  std::map<std::pair<std::uint8_t, bool>, std::shared_ptr<const std::string>> by_view;
  ViewTexts views;
  for (const auto& visitor : visitors_) {
    auto& text = by_view[{room_->data.seats_of(visitor->token).word(), visitor->wants_text}];
    if (!text) text = state_text(cause, *visitor, views);
    visitor->send(text);
  }
}

void Audience::tell_whole_game(const Visitor& visitor) const {
  ViewTexts views;
  visitor.send(state_text("sync", visitor, views));
}

void Audience::tell_all(const Json& message) const {
  const auto text = message_text(message);
  for (const auto& visitor : visitors_) visitor->send(text);
}

}  // namespace kibitz::server

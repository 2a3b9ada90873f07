#include <fmt/format.h>

#include "server/net/http.hpp"
#include "server/quotas.hpp"
#include "server/rooms/room.hpp"

namespace kibitz::server {
namespace {

Json speaker_seat(std::optional<Seat> seat) { return seat ? Json(*seat) : Json(); }

Json chat_message(std::span<const ChatLine> lines, bool all) {
  Json list = Json::array();
  for (const ChatLine& line : lines) {
    list.push_back({{"name", line.name},
                    {"seat", speaker_seat(line.seat)},
                    {"text", line.text},
                    {"time", std::chrono::duration_cast<std::chrono::seconds>(line.time).count()}});
  }
  return {{"type", "chat"}, {"all", all}, {"lines", std::move(list)}};
}

}  // namespace

std::optional<Seat> Room::first_seat(const Visitor& visitor) const {
  const Seats seats = data_.seats_of(visitor.token);
  return seats.any() ? std::optional(seats.first()) : std::nullopt;
}

void Room::say(ChatLine line) {
  services_.store.add_chat(data_.id, line);
  touch();
  tell_all(chat_message({&line, 1}, false));
  if (chat_.size() >= kChatLinesKept) chat_.erase(chat_.begin());
  chat_.push_back(std::move(line));
}

void Room::tell_chat(const Visitor& visitor) const { visitor.send(chat_message(chat_, true)); }

void Room::tell_notes(const Visitor& visitor) const {
  Json notes = Json::object();
  for (const auto& [seat, texts] : notes_) {
    if (data_.seats[seat].token == visitor.token) notes[std::to_string(seat)] = texts;
  }
  visitor.send(Json{{"type", "notes"}, {"notes", std::move(notes)}});
}

void Room::on_chat(Visitor& visitor, const Json& message) {
  say({visitor.name, first_seat(visitor), line_field(message, "text", kMaxSaying),
       services_.loop.now()});
}

void Room::on_point(Visitor& visitor, const Json& message) {
  tell_all({{"type", "point"},
            {"name", visitor.name},
            {"seat", speaker_seat(first_seat(visitor))},
            {"place", text_field(message, "place", kMaxKey)}});
}

void Room::on_note(Visitor& visitor, const Json& message) {
  const Seat seat = own_seat_in(visitor, message);
  const std::string key = text_field(message, "key", kMaxKey);
  const std::string text = text_field(message, "text", kMaxSaying);
  if (!table_) throw InputError("the game has not started yet");
  auto& notes = notes_[seat];
  if (text.empty()) {
    notes.erase(key);
  } else if (notes.size() < kMaxNotes || notes.contains(key)) {
    notes[key] = text;
  } else {
    throw InputError(fmt::format("a seat can have {} notes; delete one first", kMaxNotes));
  }
  services_.store.set_note(data_.id, seat, key, text);
  touch();
  for (const auto& other : visitors_) {
    if (other->token == visitor.token && other.get() != &visitor) tell_notes(*other);
  }
}

}  // namespace kibitz::server

#include "server/rooms/talk.hpp"

#include <fmt/format.h>

#include <chrono>
#include <span>
#include <utility>

#include "base/json.hpp"
#include "server/net/http.hpp"
#include "server/quotas.hpp"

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

Talk::Talk(RoomState& room, const Audience& audience)
    : room_(&room),
      audience_(&audience),
      chat_(room.services.store.chat(room.data.id)),
      notes_(room.services.store.notes(room.data.id)) {}

void Talk::say_for_agent(Seat seat, const std::string& words) {
  if (words.empty() || (!chat_.empty() && chat_.back().text == words)) return;
  say({room_->data.shown_name(seat), seat, words, room_->services.loop.now()});
}

std::optional<Seat> Talk::first_seat(const Visitor& visitor) const {
  const Seats seats = room_->data.seats_of(visitor.token);
  return seats.any() ? std::optional(seats.first()) : std::nullopt;
}

void Talk::say(ChatLine line) {
  room_->services.store.add_chat(room_->data.id, line);
  room_->touch();
  audience_->tell_all(chat_message({&line, 1}, false));
  if (chat_.size() >= kChatLinesKept) chat_.erase(chat_.begin());
  chat_.push_back(std::move(line));
}

void Talk::tell_chat(const Visitor& visitor) const { visitor.send(chat_message(chat_, true)); }

void Talk::tell_notes(const Visitor& visitor) const {
  Json notes = Json::object();
  for (const auto& [seat, texts] : notes_) {
    if (room_->data.seats[seat].token == visitor.token) notes[std::to_string(seat)] = texts;
  }
  visitor.send(Json{{"type", "notes"}, {"notes", std::move(notes)}});
}

void Talk::on_chat(Visitor& visitor, const Json& message) {
  say({visitor.name, first_seat(visitor), line_field(message, "text", kMaxSaying),
       room_->services.loop.now()});
}

void Talk::on_point(Visitor& visitor, const Json& message) {
  audience_->tell_all({{"type", "point"},
                       {"name", visitor.name},
                       {"seat", speaker_seat(first_seat(visitor))},
                       {"place", text_field(message, "place", kMaxKey)}});
}

void Talk::on_note(Visitor& visitor, const Json& message) {
  // A note that was typed offline may arrive after an agent has stepped in.
  const Seat seat = room_->seat_in(message);
  if (room_->data.seats[seat].token != visitor.token) throw InputError("that seat is not yours");
  const std::string key = text_field(message, "key", kMaxKey);
  const std::string text = text_field(message, "text", kMaxSaying);
  if (!room_->table) throw InputError("the game has not started yet");
  auto& notes = notes_[seat];
  if (text.empty()) {
    notes.erase(key);
  } else if (notes.size() < kMaxNotes || notes.contains(key)) {
    notes[key] = text;
  } else {
    throw InputError(fmt::format("a seat can have {} notes; delete one first", kMaxNotes));
  }
  room_->services.store.set_note(room_->data.id, seat, key, text);
  room_->touch();
  for (const Visitor* other : audience_->tabs_of(visitor.token)) {
    if (other != &visitor) tell_notes(*other);
  }
}

}  // namespace kibitz::server

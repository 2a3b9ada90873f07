#include "people/analysis/data_set.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "base/stored_json.hpp"
#include "base/text.hpp"
#include "coach/turns.hpp"
#include "server/rooms/rooms.hpp"

namespace kibitz::people {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSiteFile = "site.sqlite";

// A private copy of a site's folder, which a running server would not share.
class Snapshot {
 public:
  explicit Snapshot(const fs::path& folder) {
    std::string name = (fs::temp_directory_path() / "kibitz-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    }
    copy_ = name;
    try {
      copy(folder / kSiteFile, copy_ / kSiteFile);
    } catch (const std::runtime_error& error) {
      discard();
      throw InputError(
          fmt::format("{}: {}", printable((folder / kSiteFile).string()), error.what()));
    }
  }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() { discard(); }

  [[nodiscard]] const fs::path& folder() const { return copy_; }

 private:
  static void copy(const fs::path& from, const fs::path& to) {
    // Without a log the file is whole. SQLite would have to create one even to read it, which it
    // cannot do in an archive.
    if (access(from.parent_path().c_str(), W_OK) != 0 && !fs::exists(from.string() + "-wal")) {
      fs::copy_file(from, to);
      return fs::permissions(to, fs::perms::owner_read | fs::perms::owner_write);
    }
    constexpr int kPatience = 60'000;
    const SQLite::Database source(from.string(), SQLite::OPEN_READONLY, kPatience);
    SQLite::Statement vacuum(source, "VACUUM INTO ?");
    vacuum.bind(1, to.string());
    vacuum.exec();
  }

  void discard() const {
    std::error_code ignored;
    fs::remove_all(copy_, ignored);
  }

  fs::path copy_;
};

// For a database that is only read.
class StillLoop final : public server::Loop {
 public:
  void post(std::function<void()> /*task*/) override {}
  void after(Milliseconds /*delay*/, std::function<void()> /*task*/) override {}
  [[nodiscard]] Milliseconds now() const override {
    return std::chrono::floor<Milliseconds>(std::chrono::system_clock::now().time_since_epoch());
  }
};

void time_moves(PlayedGame& game, const std::vector<server::StoredMove>& moves,
                const std::vector<int>& turns, const std::vector<TeammateMessage>& messages,
                Seat person) {
  constexpr Milliseconds kSlack{100};
  game.last_move = game.assigned.started;
  for (const server::StoredMove& move : moves) {
    TimedMove& timed = game.moves.emplace_back(TimedMove{move, turns[move.step]});
    timed.clock_restarted = move.made_at - game.last_move - move.thinking_time > kSlack;
    // An earlier message on this step was about a position that has since been undone.
    for (const TeammateMessage& message : messages) {
      if (message.step == move.step && message.suggestion == (move.seat == person) &&
          message.time >= game.last_move) {
        timed.message = message;
      }
    }
    game.last_move = move.made_at;
  }
}

PlayedGame read_played(const Catalog& catalog, const Design& design, const server::RoomStore& rooms,
                       const Roster& roster, const Participant& participant, int number) {
  PlayedGame game{participant.games[number - 1], number};
  const std::optional<server::RoomData> room = rooms.room(game.assigned.room);
  if (!room) throw InputError("it is missing from the database");
  const std::vector<server::StoredMove> moves = rooms.moves(room->id);
  game.record = server::stored_record(catalog, *room, moves);
  std::ranges::fill(game.record.players, design.conditions[game.assigned.plan.condition].agent);
  game.record.players[design.seat] = participant.label();
  std::vector<int> turns;
  const auto end = replay_by_turns(
      game.record, [&](const Match& /*match*/, int turn) { turns.push_back(turn); });
  game.result = result_of(game.record, *end);
  time_moves(game, moves, turns, roster.messages(room->id), design.seat);
  return game;
}

}  // namespace

int DataSet::withdrawn(bool scripted) const {
  int count = 0;
  for (const auto& [group, counts] : arm_counts)
    count += group.first == scripted ? counts.withdrawn : 0;
  return count;
}

bool is_site_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / kSiteFile, ignored);
}

DataSet read_data_set(const Catalog& catalog, const fs::path& folder) {
  const Snapshot snapshot(folder);
  return at_place(printable(folder.string()), [&] {
    StillLoop loop;
    server::Database database(snapshot.folder(), loop);
    const server::RoomStore rooms(database);
    const Roster roster(database);
    const std::optional<Design> design = roster.stored();
    if (!design) throw InputError("this site has held no study; one is run with serve --study");
    DataSet data{*design, &catalog.game(design->game), loop.now(), {}, roster.consents()};
    for (const Participant* participant : roster.all()) {
      ParticipantData& entry = data.participants.emplace_back(ParticipantData{*participant});
      for (int number = 1; number <= std::ssize(participant->games); ++number) {
        entry.games.push_back(
            at_place(fmt::format("game {} of {}", number, participant->label()), [&] {
              return read_stored("its room", [&] {
                return read_played(catalog, *design, rooms, roster, *participant, number);
              });
            }));
      }
    }
    const auto arms = std::ssize(arms_of(*design));
    for (const bool scripted : {false, true}) {
      for (int arm = kNoArm; arm < arms; ++arm) {
        data.arm_counts[{scripted, arm}] = roster.arm_counts(scripted, arm);
      }
    }
    return data;
  });
}

}  // namespace kibitz::people

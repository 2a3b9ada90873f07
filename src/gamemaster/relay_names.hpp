#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace kibitz {

// The names of a relay's three processes; 0 is the master. A player finds its side by its own
// name, so where that name will not do for the master (both players have it, or it could lead out
// of a folder when the master names its log), the master is given a stand-in, and each player
// still hears its own name for itself.
class RelayNames {
 public:
  static constexpr int kProcesses = 3;

  // Ignored once the name has been told to anyone.
  void set(int id, const std::string& name);
  [[nodiscard]] bool named(int id) const { return !own_[id].empty(); }
  [[nodiscard]] int count() const;

  // As the master and the transcript know it; "null" if there is none.
  [[nodiscard]] std::string shown(int id) const;
  // The answer to #getname.
  std::string tell(int id, int asker);
  // The player, 1 or 2, that the master calls `name`.
  [[nodiscard]] std::optional<int> player(std::string_view name) const;
  // A broadcast as process `reader` must hear it.
  [[nodiscard]] std::string translate(const std::string& line, int reader) const;

 private:
  [[nodiscard]] std::string heard_by(const std::string& name, int reader) const;

  std::array<std::string, kProcesses> own_;
  std::array<std::string, kProcesses> shown_;
  std::array<bool, kProcesses> told_{};
};

}  // namespace kibitz

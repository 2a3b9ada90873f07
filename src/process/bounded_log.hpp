#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kibitz {

// Keeps the start and the end of a log, kMaxLogBytes in all.
class BoundedLog {
 public:
  void add(std::string_view bytes);
  // What has been added since the last mark belongs to this step of a game.
  void mark(std::size_t step);
  // A line "STEP END" for each step with any text, which ends at byte END of what take() gives.
  [[nodiscard]] std::string marks() const;
  std::string take();

 private:
  struct Mark {
    std::size_t step;
    std::size_t end;
  };

  [[nodiscard]] std::size_t added() const { return head_.size() + dropped_ + tail_.size(); }

  std::vector<Mark> marks_;
  std::string head_;
  std::string tail_;
  std::size_t dropped_ = 0;
};

}  // namespace kibitz

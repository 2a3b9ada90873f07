#include <fmt/format.h>
#include <gtest/gtest.h>

#include "process/bounded_log.hpp"
#include "process/limits.hpp"

namespace kibitz {
namespace {

TEST(BoundedLog, MarksStillFitOnceTheMiddleIsLeftOut) {
  BoundedLog log;
  log.add("first\n");
  log.mark(0);
  log.mark(1);
  log.add(std::string(kMaxLogBytes, 'x'));
  log.mark(2);
  log.add(std::string(2 * kMaxLogBytes, 'y'));
  log.mark(3);
  log.add("last\n");
  log.mark(4);
  const std::string marks = log.marks();
  const std::size_t size = log.take().size();
  EXPECT_EQ(marks, fmt::format("0 6\n3 {}\n4 {}\n", size - 5, size));
  EXPECT_EQ(log.marks(), "");
}

}  // namespace
}  // namespace kibitz

#include "server/net/log.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::server {

Log open_log(const std::optional<std::string>& file) {
  std::FILE* opened = file ? std::fopen(file->c_str(), "a") : stderr;
  if (opened == nullptr) {
    throw InputError(
        fmt::format("{}: cannot write the log there: {}", printable(*file), std::strerror(errno)));
  }
  const std::shared_ptr<std::FILE> stream(opened, [](std::FILE* own) {
    if (own != stderr) std::fclose(own);
  });
  return [stream](std::string_view line) {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> stamp{};
    std::strftime(stamp.data(), stamp.size(), "%FT%TZ", gmtime_r(&now, &parts));
    std::fputs(fmt::format("{} {}\n", stamp.data(), printable(line)).c_str(), stream.get());
    std::fflush(stream.get());
  };
}

}  // namespace kibitz::server

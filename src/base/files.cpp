#include "base/files.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// As much of `bytes` as is valid in that encoding, and whether that is all of them.
std::pair<std::string, bool> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::system_error(errno, std::generic_category(), "cannot read text");
  }
  std::string input(bytes);
  std::string output(2 * bytes.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  output.resize(output.size() - room);
  return {std::move(output), unread == 0};
}

bool write_all(const std::filesystem::path& path, std::string_view bytes, bool sync) {
  const File file(std::fopen(path.c_str(), "wbe"), std::fclose);
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0 && (!sync || fsync(fileno(file.get())) == 0);
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("{}: {}", printable(path.string()), cause));
  };
  const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) throw refuse(std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > kMaxFileBytes) {
      throw refuse(fmt::format("the file is over the limit of {} MiB", kMaxFileBytes >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::generic_category().message(errno));
  return bytes;
}

std::string decode_text(std::string_view bytes) {
  const bool marked = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  const auto [converted, whole] = to_utf8(bytes, marked ? "UTF-16" : "UTF-8");
  const std::size_t zero = converted.find('\0');
  std::string_view rest = std::string_view(converted).substr(0, zero);
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  std::string text;
  text.reserve(rest.size());
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (rest[i] != '\r') {
      text += rest[i];
    } else if (i + 1 == rest.size() || rest[i + 1] != '\n') {
      text += '\n';
    }
  }
  if (!whole || zero != std::string::npos) {
    throw InputError(fmt::format(
        "line {}: this is not UTF-8 text; open the file in an editor, choose Save As, and set the "
        "encoding to UTF-8",
        std::ranges::count(text, '\n') + 1));
  }
  return text;
}

std::string read_text_file(const std::filesystem::path& path) {
  const std::string bytes = read_file(path);
  return at_place(printable(path.string()), [&] { return decode_text(bytes); });
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  const std::string failure = "cannot write " + printable(path.string());
  std::error_code ignored;
  // Renaming would replace a pipe or a device such as /dev/stdout instead of writing to it.
  if (fs::is_other(path, ignored)) {
    if (write_all(path, bytes, false)) return;
    throw std::system_error(errno, std::generic_category(), failure);
  }
  static std::atomic<unsigned> drafts{0};
  const fs::path target = fs::is_symlink(path, ignored) ? fs::weakly_canonical(path) : path;
  const fs::path draft = fmt::format("{}.{}-{}.part", target.string(), getpid(), drafts++);
  if (write_all(draft, bytes, true) && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const int cause = errno;
  fs::remove(draft, ignored);
  throw std::system_error(cause, std::generic_category(), failure);
}

}  // namespace kibitz

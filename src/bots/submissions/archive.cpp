#include "bots/submissions/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <fstream>
#include <iterator>
#include <memory>
#include <optional>
#include <string_view>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

constexpr auto kArchiveEndings = std::to_array<std::string_view>(
    {".zip", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz"});

std::size_t archive_ending_size(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  for (const std::string_view ending : kArchiveEndings) {
    if (name.ends_with(ending)) return ending.size();
  }
  return 0;
}

// libarchive gives names in the thread's locale, and has none for an accented name in the C locale.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

class ArchiveReader {
 public:
  struct File {
    std::string name;
    bool executable;
  };

  explicit ArchiveReader(const fs::path& path) {
    // By name, since some of the other filters are outside programs.
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_format_zip,
                               archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5}) {
      support(archive_.get());
    }
    if (archive_read_open_filename(archive_.get(), path.c_str(), block_.size()) != ARCHIVE_OK)
      fail();
  }

  std::optional<File> next_file() {
    // Litter such as .git is not kept, but it has to be read past.
    constexpr std::size_t kMostEntries = 10 * kMaxBotFiles;
    // Skipping an entry would decompress it out of sight of the limit.
    while (in_entry_ && !read().empty()) continue;
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return {};
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) fail();
    if (++entries_ > kMostEntries) refuse_size();
    in_entry_ = true;
    if (archive_entry_filetype(entry) != AE_IFREG) return File{"", false};
    return File{archive_entry_pathname(entry), (archive_entry_perm(entry) & S_IXUSR) != 0};
  }

  // Empty at the end of the file.
  std::string_view read() {
    const la_ssize_t count = archive_read_data(archive_.get(), block_.data(), block_.size());
    if (count < 0) fail();
    in_entry_ = count > 0;
    bytes_ += count;
    if (bytes_ > kMaxBotBytes) refuse_size();
    return {block_.data(), static_cast<std::size_t>(count)};
  }

  [[noreturn]] static void refuse_size() {
    throw InputError(
        fmt::format("the archive holds over {} files or {} MB", kMaxBotFiles, kMaxBotBytes >> 20));
  }

 private:
  [[noreturn]] void fail() {
    const char* reason = archive_error_string(archive_.get());
    throw InputError(
        fmt::format("the archive cannot be read ({}); pack it again as a .zip or "
                    ".tar.gz, without a password",
                    printable(reason == nullptr ? "it is damaged" : trim(reason))));
  }

  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::array<char, 1 << 16> block_{};
  std::size_t entries_ = 0;
  std::uintmax_t bytes_ = 0;
  bool in_entry_ = false;
};

// Empty for litter.
fs::path safe_name(const std::string& given) {
  constexpr int kDeepest = 50;
  const fs::path name = fs::path(replaced(given, "\\", "/")).lexically_normal();
  if (name.is_absolute() || std::ranges::count(name, fs::path("..")) > 0) {
    throw InputError(
        fmt::format("the archive holds {}, which lies outside its folder", in_quotes(given)));
  }
  if (std::distance(name.begin(), name.end()) > kDeepest) {
    throw InputError(fmt::format("the archive has folders nested over {} deep", kDeepest));
  }
  return name.has_filename() && std::ranges::none_of(name, is_litter) ? name : fs::path();
}

void write_entry(ArchiveReader& reader, const fs::path& folder, const fs::path& name) {
  std::error_code error;
  fs::create_directories((folder / name).parent_path(), error);
  std::ofstream out(folder / name, std::ios::binary);
  if (!out && (errno == EISDIR || errno == ENOTDIR || errno == ENAMETOOLONG)) {
    throw InputError(fmt::format("the archive holds {}, which cannot be the name of a file here",
                                 in_quotes(name.string())));
  }
  for (std::string_view bytes; out && !(bytes = reader.read()).empty();) out << bytes;
  out.close();
  if (!out) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + printable((folder / name).string()));
  }
}

}  // namespace

bool is_archive(const fs::path& path) { return archive_ending_size(path) > 0; }

std::string name_without_extension(const fs::path& path) {
  const std::string name = path.filename().string();
  return is_archive(path) ? name.substr(0, name.size() - archive_ending_size(path))
                          : path.stem().string();
}

bool is_litter(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with('~') || name == "__pycache__" ||
         name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

void unpack_archive(const fs::path& archive, const fs::path& folder) {
  ArchiveReader reader(archive);
  fs::create_directories(folder);
  std::size_t files = 0;
  while (const auto file = reader.next_file()) {
    const fs::path name = safe_name(file->name);
    if (name.empty()) continue;
    if (++files > kMaxBotFiles) ArchiveReader::refuse_size();
    write_entry(reader, folder, name);
    if (file->executable) {
      fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

std::string archive_contents(const fs::path& archive, std::size_t most) {
  ArchiveReader reader(archive);
  std::string contents;
  while (contents.size() < most && reader.next_file()) {
    for (std::string_view bytes; contents.size() < most && !(bytes = reader.read()).empty();) {
      contents += bytes;
    }
  }
  return contents;
}

}  // namespace kibitz

#include "base/owned_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/secure_hash.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

bool is_taken(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::system_error write_failure(const std::filesystem::path& path) {
  return {errno, std::generic_category(), "cannot write " + printable(path.string())};
}

}  // namespace

OwnedFiles::OwnedFiles(std::filesystem::path folder, std::string list)
    : folder_(std::move(folder)), list_(std::move(list)) {
  std::ifstream lines(folder_ / list_);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t tab = line.find('\t');
    known_[line.substr(0, tab)].insert(tab == std::string::npos ? "" : line.substr(tab + 1));
  }
}

// The list may have come from anywhere.
bool OwnedFiles::stays_inside(const std::filesystem::path& name) const {
  std::filesystem::path path = folder_;
  std::error_code ignored;
  for (const std::filesystem::path& part : name) {
    path /= part;
    if (part == ".." || std::filesystem::is_symlink(path, ignored)) return false;
  }
  return name.is_relative();
}

bool OwnedFiles::is_ours(const std::string& name) const {
  const auto found = known_.find(name);
  std::error_code ignored;
  if (found == known_.end() || !stays_inside(name) ||
      !std::filesystem::is_regular_file(folder_ / name, ignored)) {
    return false;
  }
  return found->second.contains("") || found->second.contains(secure_file_hash(folder_ / name));
}

void OwnedFiles::check(const std::string& name) const {
  if (!is_taken(folder_ / name) || is_ours(name)) return;
  throw InputError(fmt::format("{} would be replaced, but {}; move it away, or give another --out",
                               printable((folder_ / name).string()),
                               known_.contains(name) ? "it has been changed since Kibitz wrote it"
                                                     : "Kibitz has no note of writing it"));
}

void OwnedFiles::adopt(const std::string& name) { known_[name].insert(""); }

void OwnedFiles::enter(const std::string& name, const std::string& hash) {
  if (!journal_.is_open()) journal_.open(folder_ / list_, std::ios::app);
  if (!(journal_ << name << '\t' << hash << '\n' << std::flush)) {
    throw write_failure(folder_ / list_);
  }
  known_[name].insert(hash);
  written_[name] = hash;
}

void OwnedFiles::write(const std::string& name, std::string_view bytes) {
  const std::filesystem::path path = folder_ / name;
  std::filesystem::create_directories(path.parent_path());
  const std::filesystem::path draft = fmt::format("{}.{}.part", path.string(), getpid());
  std::ofstream out(draft, std::ios::binary);
  out << bytes;
  out.close();
  if (out) return move_in(name, draft);
  const int cause = errno;
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  errno = cause;
  throw write_failure(path);
}

void OwnedFiles::move_in(const std::string& name, const std::filesystem::path& draft) {
  try {
    const std::filesystem::path path = folder_ / name;
    const std::string hash = secure_file_hash(draft);
    // Nothing is lost by replacing a file with its like.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored) || secure_file_hash(path) != hash) {
      check(name);
    }
    enter(name, hash);
    if (std::rename(draft.c_str(), path.c_str()) != 0) throw write_failure(path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

void OwnedFiles::finish() {
  std::error_code ignored;
  for (const auto& [name, hashes] : known_) {
    if (written_.contains(name) || !is_ours(name)) continue;
    std::filesystem::path stale = name;
    while (!stale.empty() && std::filesystem::remove(folder_ / stale, ignored)) {
      stale = stale.parent_path();
    }
  }
  journal_.close();
  std::string lines;
  for (const auto& [name, hash] : written_) lines += fmt::format("{}\t{}\n", name, hash);
  if (lines.empty()) {
    std::filesystem::remove(folder_ / list_, ignored);
  } else {
    write_file(folder_ / list_, lines);
  }
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) > 0 && !error &&
      secure_file_hash(path) != secure_hash(bytes)) {
    throw InputError(printable(path.string()) + " exists; remove it first, or give another name");
  }
  write_file(path, bytes);
}

}  // namespace kibitz

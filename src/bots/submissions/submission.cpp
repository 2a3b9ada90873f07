#include "bots/submissions/submission.hpp"

#include <string_view>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "bots/submissions/archive.hpp"
#include "bots/submissions/java_recipe.hpp"
#include "process/program.hpp"
#include "process/scratch_folder.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

void copy_files(const Project& project, const fs::path& folder) {
  fs::create_directories(folder);
  for (const fs::path& file : project.files) {
    fs::create_directories((folder / file).parent_path());
    fs::copy_file(project.root / file, folder / file);
    fs::permissions(folder / file, fs::perms::owner_read | fs::perms::owner_write,
                    fs::perm_options::add);
  }
}

// A course site puts each upload in a folder of its own, with the student's comment beside it, and
// students pack archives in archives.
void unpack_in_place(const fs::path& folder) {
  constexpr int kMostLayers = 3;
  const fs::path packed = folder.parent_path() / "packed";
  for (int layer = 0; layer < kMostLayers; ++layer) {
    const Paths files =
        only(list_project(folder).files, [](const fs::path& file) { return !is_paperwork(file); });
    if (files.size() != 1 || !is_archive(files[0])) return;
    fs::rename(folder / files[0], packed);
    remove_folder(folder);
    unpack_archive(packed, folder);
    fs::remove(packed);
  }
}

void suit_languages(const Project& project) {
  constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";
  const Paths java = project.with_extension({"java"});
  for (const fs::path& file : java) {
    // javac refuses the mark.
    const std::string bytes = read_file(project.root / file);
    if (bytes.starts_with(kUtf8Mark))
      write_file(project.root / file, bytes.substr(kUtf8Mark.size()));
  }
  if (!project.named({"bot.toml", "makefile"}).empty()) return;
  // A lone file is usually named after its author rather than its class.
  if (java.size() == 1) {
    if (const auto name = java_file_name(project.words_of(java[0]))) {
      const fs::path wanted = project.root / java[0].parent_path() / *name;
      if (!fs::exists(wanted)) fs::rename(project.root / java[0], wanted);
    }
  }
  // As random.py, it would hide the module that it imports.
  if (project.files.size() == 1 && project.files[0].extension() == ".py") {
    fs::rename(project.root / project.files[0], project.root / "main.py");
  }
}

}  // namespace

Submission::Submission(const fs::path& path)
    : given_(fs::is_regular_file(path) ? Project{path.parent_path(), {path.filename()}}
                                       : list_project(path)) {}

std::string Submission::identity() const {
  std::string contents;
  for (const fs::path& file : given_.files) {
    const fs::perms rights = fs::status(given_.root / file).permissions();
    contents += file.string() + '\0' + file_digest(given_.root / file) +
                ((rights & fs::perms::owner_exec) == fs::perms::none ? '-' : 'x');
  }
  return digest(contents);
}

Project Submission::lay_out(const fs::path& copy) const {
  const fs::path staging = copy.parent_path() / "staging";
  remove_folder(staging);
  remove_folder(copy);
  copy_files(given_, staging);
  unpack_in_place(staging);
  fs::rename(unwrapped(staging), copy);
  remove_folder(staging);
  suit_languages(list_project(copy));
  return list_project(copy);
}

fs::path unwrapped(fs::path folder) {
  while (true) {
    const Paths entries(fs::directory_iterator(folder), fs::directory_iterator{});
    const Paths folders =
        only(entries, [](const fs::path& path) { return fs::is_directory(path); });
    if (entries.size() != 1 || folders.size() != 1) return folder;
    folder = folders[0];
  }
}

}  // namespace kibitz

#include "client/editor/shell/shell.hpp"

#include "client/link/renamed_account.hpp"

namespace troupe::editor {
namespace {

/// A failure costs only the list of recent projects; opening a project tries again, and reports it.
void follow_rename(const User& user) {
  if (!client::has_claimed_neighbours(user.folder)) return;
  const std::string id = client::account_id(user.folder, user.login, {});
  if (id.empty()) return;
  const auto others = client::claim_name(user.folder, user.login, id);
  if (!others) return;
  for (const std::filesystem::path& other : *others) adopt_recents(user.folder, other);
}

}  // namespace

GlTexture Shell::thumbnail(const std::shared_ptr<const Image>& image, int longest_side) {
  GlTexture texture = 0;
  meter.in_driver([&] { texture = renderer.thumbnail(image, longest_side); });
  return texture;
}

void Shell::sign_out(const client::Login& login) {
  tasks.on_disk([stored = profile, login] {
    std::ignore = stored.forget_token(login.server);
    constexpr std::chrono::seconds brief(2);
    std::ignore = client::Api(login, {}, {brief, brief}).sign_out();
  });
  next = ToSignIn{{login.server, login.account, ""}};
}

Destination arrive(const client::Profile& profile, const client::Login& login, const ProjectId& project) {
  const auto folder = profile.account_folder(login);
  if (!folder) return ToSignIn{login, folder.error().message, project};
  const User user{login, *folder};
  follow_rename(user);
  if (!project) return ToChooser{user};
  for (Recent& recent : read_recents(*folder)) {
    if (recent.id == project) return ToProject{user, std::move(recent)};
  }
  return ToProject{user, {project}};
}

}  // namespace troupe::editor

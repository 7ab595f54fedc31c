// `troupe release`: making, listing, updating and withdrawing the links under which a project is played.
#include "client/cli/grammar.hpp"
#include "client/link/releases_api.hpp"
#include "core/base/text.hpp"

namespace troupe::cli {
namespace {

using protocol::Release;

struct ReleaseCall {
  client::Api api;
  ProjectId project;
  /// Which release, by its id, name or link.
  std::string wanted;
  std::string name;
};

/// A project's only release needs no naming.
Outcome<Release> find(const ReleaseCall& call) {
  auto all = client::list_releases(call.api, call.project);
  TROUPE_TRY(all);
  if (all->empty()) return fail("This project has no release. `troupe release create` makes one.");
  std::erase_if(*all, [&](const Release& other) {
    return !call.wanted.empty() && other.id.text() != call.wanted && other.name != call.wanted &&
           other.link != call.wanted;
  });
  if (all->size() == 1) return all->front();
  if (all->empty()) return fail("There is no release {}. `troupe release list` shows them.", in_quotes(call.wanted));
  return fail("Several releases could be meant. Give one of the ids that `troupe release list` shows.");
}

Outcome<> with_link(const client::ApiResult<Release>& release) {
  TROUPE_TRY(release);
  return Report{release->json(), {release->link}};
}

Outcome<> create(const ReleaseCall& call) {
  return with_link(client::create_release(call.api, call.project, call.name));
}

Outcome<> update(const ReleaseCall& call) {
  const auto release = find(call);
  TROUPE_TRY(release);
  return with_link(client::update_release(call.api, call.project, release->id, call.name));
}

Outcome<> withdraw(const ReleaseCall& call) {
  const auto release = find(call);
  TROUPE_TRY(release);
  TROUPE_TRY(client::withdraw_release(call.api, call.project, release->id));
  return Report{JsonObject{{"id", release->id.text()}},
                {fmt::format("Withdrew {}. Its link no longer works.", in_quotes(release->name))}};
}

Outcome<> list(const ReleaseCall& call) {
  const auto all = client::list_releases(call.api, call.project);
  TROUPE_TRY(all);
  Report report;
  JsonArray& releases = report.json.as_object()["releases"].emplace_array();
  for (const Release& release : *all) {
    releases.push_back(release.json());
    report.lines.push_back(fmt::format("{}  {}  {:>8}  {}, version {}  {}", release.id, release.updated_at,
                                       protocol::size_text(release.bytes), release.name, release.version,
                                       release.link));
  }
  return report;
}

}  // namespace

void add_release_commands(Grammar& grammar) {
  const auto wanted = std::make_shared<std::string>();
  auto& releases = *grammar.root.add_subcommand("release", "Freeze a project under a link that troupe-player plays");
  const auto add = [&](const std::string& name, const std::string& help,
                       Outcome<> (*run)(const ReleaseCall&)) -> CLI::App& {
    return grammar.add_in_project(releases, name, help, [wanted, run](const Arguments& arguments) -> Outcome<> {
      const auto login = signed_in(arguments);
      TROUPE_TRY(login);
      return run({client::Api(*login), ProjectId(arguments.project), *wanted, arguments.name});
    });
  };
  Grammar::add_text(add("create", "Release the project as it is now, and print the link", create), "NAME",
                    grammar.arguments.name, "What to call it; by default the project's name");
  add("list", "List the releases with their links, oldest first", list);
  auto& updating = add("update", "Put the project as it is now under the same link", update);
  auto& withdrawing = add("withdraw", "End a link for good", withdraw);
  for (CLI::App* app : {&updating, &withdrawing}) {
    Grammar::add_text(*app, "RELEASE", *wanted, "Its id, name or link; not needed if there is only one");
  }
  Grammar::add_text(updating, "--name", grammar.arguments.name, "A new name").type_name("NAME");
}

}  // namespace troupe::cli

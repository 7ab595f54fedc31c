// Accounts from a CSV file: a dry run, then the accounts and their one-time passwords.
#include "client/editor/admin/administration.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/shell/platform.hpp"
#include "client/link/accounts_api.hpp"
#include "client/link/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;
using protocol::Enrolment;

fs::path path_of(const std::string& typed) {
  return typed.starts_with("~/") ? platform::home_folder() / typed.substr(2) : fs::path(typed);
}

client::ApiError local_error(const Error& error) { return {error, client::ApiError::Cause::refused}; }

/// Only this user can read the file, and it replaces none.
client::ApiResult<> save_passwords(const fs::path& path, const std::string& csv) {
  if (std::error_code ignored; fs::exists(path, ignored)) {
    return std::unexpected(local_error({printable(path.string()) + " exists already. Choose another name."}));
  }
  const auto file = client::platform::replace_file(fs::absolute(path), csv);
  if (!file) return std::unexpected(local_error(file.error()));
  return {};
}

class EnrolmentPage : public AdminPage {
 public:
  EnrolmentPage(const Caller& caller, Asker& asker) : asker_(asker), projects_(caller), calls_(caller) {}

  void refresh() override {
    projects_.load([](const client::Api& api) { return api.projects(); });
  }

  void draw() override {
    if (outcome_ && !outcome_->dry_run) return draw_passwords(*outcome_);
    draw_source();
    calls_.draw_state(!calls_.busy());
    if (outcome_) draw_dry_run(*outcome_);
  }

  bool take_file(const fs::path& path) override {
    // Passwords that are on show, or on their way, cannot be had again.
    if (calls_.busy() || (outcome_ && !outcome_->dry_run)) return true;
    path_ = path.string();
    check();
    return true;
  }

 private:
  void draw_source() {
    paragraph(
        "Choose a CSV file with a row for each account. Its first row names the columns: \"name\", and if you wish "
        "\"password\" and \"admin\". An account with no password gets a one-time password. The file is checked first.");
    ImGui::SetNextItemWidth(-button_width("Check the file", true) - px(6));
    const bool entered =
        text_field("CSV file", path_, "The file's path, such as ~/class.csv", ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    const bool ready = !path_.empty() && !calls_.busy();
    if ((button("Check the file", {.glyph = icon::file_spreadsheet, .enabled = ready}) || entered) && ready) check();
    draw_membership();
  }

  void draw_membership() {
    label("Add them to", shade::muted);
    ImGui::SameLine();
    if (begin_dropdown("Project to join", project_.id ? project_.name : "No project", px(240))) {
      if (menu_item("No project")) project_ = {};
      if (const auto* projects = projects_.show()) {
        for (const client::ProjectInfo& project : *projects) {
          const WithId id(project.id.text());
          if (menu_item(project.name, {.hint = project.keeper})) project_ = project;
        }
      }
      ImGui::EndPopup();
    }
    if (!project_.id) return;
    constexpr std::array<std::string_view, 3> roles{"as viewers", "as editors", "as owners"};
    ImGui::SameLine();
    choice("Their role", roles, role_, px(120));
  }

  client::EnrolOptions options(bool dry_run) const {
    return {dry_run, project_.id, static_cast<protocol::Role>(role_)};
  }

  void check() {
    using Checked = std::pair<Bytes, Enrolment>;
    outcome_.reset();
    calls_.send(request(
        [path = path_of(path_), dry = options(true)](const client::Api& api) -> client::ApiResult<Checked> {
          auto csv = read_file(path, limits::body_bytes);
          if (!csv) return std::unexpected(local_error(csv.error()));
          return client::import_users(api, *csv, dry).transform([&](Enrolment found) {
            return Checked(std::move(*csv), std::move(found));
          });
        },
        [this](Checked checked) { std::tie(checked_csv_, outcome_) = std::move(checked); }));
  }

  void draw_dry_run(const Enrolment& found) {
    gap(2);
    for (const std::string& warning : found.warnings) paragraph(warning, shade::warning);
    if (!found.problems.empty()) return draw_problems(found.problems);
    const std::string count = counted(found.accounts.size(), "account");
    label(fmt::format("The file is sound. It makes {}; nothing has been made yet.", count));
    align_right(button_width("Make " + count, true));
    if (button("Make " + count, {Tone::primary, icon::user_plus, 0, !calls_.busy() && !found.accounts.empty()})) {
      calls_.send(request([csv = checked_csv_, real = options(false)](
                              const client::Api& api) { return client::import_users(api, csv, real); },
                          [this](Enrolment made) { outcome_ = std::move(made); }));
    }
    draw_accounts(found);
  }

  static void draw_problems(const std::vector<Enrolment::Fault>& problems) {
    banner("File problems", icon::circle_alert,
           fmt::format("The file has {}, so it makes no accounts. Mend it and check it again.",
                       counted(problems.size(), "problem")),
           shade::error);
    table(
        "problems", {{"Line", 50}, {"Problem"}}, problems.size(),
        [&](std::size_t row) {
          next_cell();
          label(std::to_string(problems[row].line), shade::muted);
          name_item(std::to_string(problems[row].line), "problem:");
          next_cell();
          cell_text(problems[row].message, shade::text);
        },
        ImGui::GetContentRegionAvail().y);
  }

  static void draw_accounts(const Enrolment& enrolment) {
    table(
        "enrolled", {{"Line", 50}, {"Name"}, {enrolment.dry_run ? "" : "One-time password"}}, enrolment.accounts.size(),
        [&](std::size_t row) {
          const Enrolment::Entry& entry = enrolment.accounts[row];
          next_cell();
          label(std::to_string(entry.line), shade::muted);
          next_cell();
          cell_text(entry.name, shade::text);
          name_item(entry.name, "enrolled:");
          if (entry.admin) badge("Administrator", shade::accent);
          next_cell();
          if (!entry.one_time_password.empty()) return label(entry.one_time_password);
          if (!enrolment.dry_run) label("has the password from the file", shade::faint);
        },
        ImGui::GetContentRegionAvail().y);
  }

  void draw_passwords(const Enrolment& made) {
    banner("Accounts made", icon::key_round,
           fmt::format("Made {}. One-time passwords are shown only this once, so copy or save them now.",
                       counted(made.accounts.size(), "account")),
           shade::warning);
    copy_button("Copy all", made.csv);
    ImGui::SameLine();
    if (button("Save as a file…", {.glyph = icon::download})) ask_where_to_save(made.csv);
    if (!saved_at_.empty()) {
      ImGui::SameLine(0, px(12));
      label("Saved as " + printable(saved_at_, 60), shade::good);
      name_item("Passwords saved");
    }
    align_right(button_width("Done"));
    const bool done = button("Done");
    draw_accounts(made);
    if (!done) return;
    outcome_.reset();
    checked_csv_ = path_ = saved_at_ = {};
  }

  void ask_where_to_save(const std::string& csv) {
    const fs::path source = path_of(path_);
    asker_.ask({.title = "Save the passwords",
                .text = "Only you can read the file. Delete it once everyone has signed in.",
                .yes = "Save",
                .field = "Save as",
                .answer = (source.parent_path() / (source.stem().string() + "-passwords.csv")).string(),
                .submit = [this, csv](const std::string& typed) {
                  return request([typed, csv](const client::Api&) { return save_passwords(path_of(typed), csv); },
                                 [this, typed] { saved_at_ = typed; });
                }});
  }

  Asker& asker_;
  std::string path_;
  client::ProjectInfo project_;
  std::size_t role_ = static_cast<std::size_t>(protocol::Role::editor);
  /// What the dry run saw, so that a file changed since then makes no accounts that were not shown.
  Bytes checked_csv_;
  std::optional<Enrolment> outcome_;
  std::string saved_at_;
  Fetched<std::vector<client::ProjectInfo>> projects_;
  Calls calls_;
};

}  // namespace

std::unique_ptr<AdminPage> enrolment_page(const Caller& caller, Asker& asker) {
  return std::make_unique<EnrolmentPage>(caller, asker);
}

}  // namespace troupe::editor

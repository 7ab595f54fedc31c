#include "client/link/session.hpp"

#include <unordered_set>

#include "client/link/link.hpp"

namespace troupe::client {
namespace {

/// Leaves room for the name that the server adds.
constexpr std::size_t presence_limit = limits::presence_bytes - 512;

auto being_replaced() { return fail("The project is being loaded again, and cannot be changed until it is."); }

/// None for a record that is null or not live.
std::vector<std::string> files_of(const Record* record) {
  std::vector<std::string> hashes;
  if (record == nullptr || record->kind == nullptr) return hashes;
  for (const Field& field : record->kind->fields) {
    if (field.type != ValueType::file || !record->live()) continue;
    if (const auto* text = record->get(field).if_string()) hashes.emplace_back(*text);
  }
  return hashes;
}

}  // namespace

struct Session::State {
  explicit State(Options options)
      : project(options.project),
        keeps_files(!options.folder.empty() && !options.login.guest),
        standing{.account = options.login.account},
        mailbox(std::move(options.wake)),
        link(std::move(options), mailbox) {}

  void take_document(Mail& mail, News& news);
  void take_files(Mail& mail, News& news);
  void prefetch_files(bool all);
  /// Once edits that had to wait are stored, the server may have dropped the files that only they name.
  void offer_files();
  void update_status();
  void offer_state();

  ProjectId project;
  bool keeps_files;
  Document document;
  /// Zero until the project is loaded.
  std::uint64_t permit = 0;
  /// An update failed halfway, and a new Document is on its way.
  bool broken = false;
  std::uint64_t state_request = 0;

  Standing standing;
  Status status;
  std::uint64_t edits_submitted = 0;
  std::uint64_t files_submitted = 0;

  std::string presence = "{}";
  Peers peers;

  /// Null while on its way.
  std::unordered_map<std::string, std::shared_ptr<const Bytes>> files;
  std::unordered_set<std::string> prefetched;
  std::uint64_t prefetched_revision = 0;
  bool files_offered = false;

  Mailbox mailbox;
  Link link;
};

void Session::State::take_document(Mail& mail, News& news) {
  if (mail.view) {
    document = *std::move(mail.view);
    permit = mail.permit;
    broken = false;
    news.document = news.replaced = true;
  }
  if (!mail.updates.empty() && !broken) {
    const auto fresh = document.apply(std::vector<ByteView>(mail.updates.begin(), mail.updates.end()));
    broken = !fresh;
    if (broken) link.replace_view();
    news.document |= broken || !fresh->empty();
  }
  if (news.document && keeps_files) prefetch_files(news.replaced);
}

void Session::State::offer_files() {
  if (status.state != Status::State::saved && status.state != Status::State::saving) files_offered = false;
  if (status.state != Status::State::saved || !keeps_files || !protocol::can_edit(standing.role)) return;
  if (std::exchange(files_offered, true) || prefetched.empty()) return;
  std::set<std::string> named;
  document.model().walk_live([&](const Record& record) { named.insert_range(files_of(&record)); });
  if (!named.empty()) link.transfers().give_back(std::move(named));
}

void Session::State::prefetch_files(bool all) {
  const Model& model = document.model();
  const auto prefetch = [&](const Record* record) {
    for (const std::string& hash : files_of(record)) {
      if (prefetched.insert(hash).second) link.transfers().prefetch(hash);
    }
  };
  if (const auto changed = all ? std::nullopt : model.changed_since(prefetched_revision)) {
    for (const auto& id : *changed) prefetch(model.find(id));
  } else {
    for (const auto& [id, record] : model.records()) prefetch(&record);
  }
  prefetched_revision = model.revision();
}

void Session::State::take_files(Mail& mail, News& news) {
  for (auto& [hash, bytes] : mail.files) {
    const auto wanted = files.find(hash);
    if (wanted == files.end() || wanted->second) continue;
    wanted->second = std::move(bytes);
    news.files.push_back(hash);
  }
}

/// Counts what the background has not heard of yet, so that "saved" is never shown after a commit.
void Session::State::update_status() {
  status = standing.status;
  if (status.state == Status::State::demo) return;
  status.unsent += edits_submitted - standing.edits_seen;
  if (status.unsent == 0 && files_submitted != standing.files_seen) status.unsent = 1;
  if (status.unsent != 0 && status.state == Status::State::saved) status.state = Status::State::saving;
}

/// With no edit under way, the Document holds nothing that the server has not confirmed.
void Session::State::offer_state() {
  if (broken || status.unsent != 0 || state_request == 0) return;
  link.take_state(std::exchange(state_request, 0), document.encode());
}

Session::Session(Options options) : state_(std::make_unique<State>(std::move(options))) {}
Session::~Session() = default;

Session::News Session::poll() {
  News news;
  auto mail = state_->mailbox.take();
  if (!mail) return news;
  state_->take_document(*mail, news);
  state_->take_files(*mail, news);
  if (mail->standing) {
    const auto before = std::tuple(status(), role(), account());
    state_->standing = *std::move(mail->standing);
    state_->update_status();
    state_->offer_files();
    news.status = before != std::tuple(status(), role(), account());
  }
  state_->state_request = std::max(state_->state_request, mail->state_request);
  state_->offer_state();
  for (auto& [client, peer] : mail->peers) {
    news.peers |= peer.has_value() || state_->peers.erase(client) != 0;
    if (peer) state_->peers[client] = *std::move(peer);
  }
  news.proposals = mail->proposals;
  news.notices = std::move(mail->notices);
  news.conflicts = std::move(mail->conflicts);
  return news;
}

bool Session::wait(std::chrono::milliseconds longest) { return state_->mailbox.wait(longest); }

const ProjectId& Session::project() const { return state_->project; }
bool Session::loaded() const { return state_->permit != 0; }
Document& Session::document() { return state_->document; }
const Status& Session::status() const { return state_->status; }
protocol::Role Session::role() const { return state_->standing.role; }
const std::string& Session::account() const { return state_->standing.account; }
const Peers& Session::peers() const { return state_->peers; }
void Session::use_token(std::string token) { state_->link.use_token(std::move(token)); }

Result<> Session::editable() const {
  if (!loaded()) return fail("The project is not loaded yet.");
  if (state_->broken || !state_->link.accepts(state_->permit)) return being_replaced();
  if (protocol::can_edit(role())) return {};
  if (status().state == Status::State::refused) return fail("{}", status().reason);
  return fail("You can view this project, but not change it. Ask its owner to make you an editor.");
}

Result<> Session::commit(const Change& change) {
  TROUPE_TRY(editable());
  if (change.empty()) return {};
  Result<> outcome;
  const bool accepted = state_->link.submit(state_->permit, [&](Storage& storage, FileCache&) {
    outcome = state_->document.commit(change).transform([&](Bytes update) {
      if (update.empty()) return;
      storage.add_edit(std::move(update), change);
      ++state_->edits_submitted;
    });
  });
  if (!accepted) return being_replaced();
  state_->update_status();
  return outcome;
}

Result<> Session::set_presence(JsonObject state) {
  auto text = to_text(Json(std::move(state)));
  if (text == state_->presence) return {};
  if (text.size() > presence_limit) {
    return fail("A presence state may take {} bytes, and this one takes {}.", presence_limit, text.size());
  }
  state_->presence = text;
  state_->link.set_presence(std::move(text));
  return {};
}

Result<std::string> Session::add_file(HashedFile file) {
  TROUPE_TRY(editable());
  if (file.bytes->size() > limits::file_bytes) {
    return fail("The file is larger than the limit of {} MiB.", limits::file_bytes / limits::mebibyte);
  }
  const bool accepted = state_->link.submit(state_->permit, [&](Storage& storage, FileCache& cache) {
    cache.hold(file);
    storage.add_file(file.hash);
  });
  if (!accepted) return being_replaced();
  ++state_->files_submitted;
  state_->update_status();
  state_->prefetched.insert(file.hash);
  if (state_->files.contains(file.hash)) state_->link.transfers().fetch(file.hash);
  return std::move(file.hash);
}

std::shared_ptr<const Bytes> Session::file(const std::string& hash) {
  if (!is_sha256(hash)) return nullptr;
  const auto [file, fresh] = state_->files.try_emplace(hash);
  if (fresh) state_->link.transfers().fetch(hash);
  return file->second;
}

void Session::release_file(const std::string& hash) { state_->files.erase(hash); }

}  // namespace troupe::client

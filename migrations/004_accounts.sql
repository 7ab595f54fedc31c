-- Deleted accounts, one-time passwords, sign-ins, who may create what, invitations and wrong passwords.

-- A deleted account keeps its row, disabled, so that history keeps its name. The name is then free.
ALTER TABLE accounts
  ADD public_id text COLLATE "C" NOT NULL DEFAULT replace(gen_random_uuid()::text, '-', ''),
  ADD deleted_at timestamptz,
  ADD must_change_password boolean NOT NULL DEFAULT false,
  ADD create_projects text NOT NULL DEFAULT 'default' CHECK (create_projects IN ('default', 'allowed', 'denied')),
  ADD create_agents text NOT NULL DEFAULT 'default' CHECK (create_agents IN ('default', 'allowed', 'denied')),
  ADD create_releases text NOT NULL DEFAULT 'default' CHECK (create_releases IN ('default', 'allowed', 'denied'));
DROP INDEX accounts_by_name;
CREATE UNIQUE INDEX accounts_by_name ON accounts (lower(name)) WHERE deleted_at IS NULL;

-- A session with a label is a token for scripts.
ALTER TABLE sessions
  ADD label text NOT NULL DEFAULT '',
  ADD address text NOT NULL DEFAULT '',
  ADD client text NOT NULL DEFAULT '',
  ADD used_at timestamptz,
  ADD expires_at timestamptz;

-- One row.
CREATE TABLE policy (
  only_admins_create_projects boolean NOT NULL,
  only_admins_create_agents boolean NOT NULL,
  only_admins_create_releases boolean NOT NULL,
  invitations_make_accounts boolean NOT NULL
);
INSERT INTO policy VALUES (false, false, false, true);

-- A dead one keeps its row for a while, so that whoever holds the link is told why it no longer works.
CREATE TABLE invitations (
  id text COLLATE "C" PRIMARY KEY,
  project text COLLATE "C" NOT NULL REFERENCES projects ON DELETE CASCADE,
  maker bigint NOT NULL REFERENCES accounts,
  role text NOT NULL CHECK (role IN ('viewer', 'editor', 'owner')),
  code_sha256 text COLLATE "C" NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  expires_at timestamptz NOT NULL,
  uses bigint NOT NULL DEFAULT 0,
  max_uses bigint NOT NULL,
  revoked boolean NOT NULL DEFAULT false,
  CHECK (uses <= max_uses)
);
CREATE INDEX invitations_by_project ON invitations (project);
CREATE INDEX invitations_by_maker ON invitations (maker);

CREATE FUNCTION may_invite(who bigint, into_project text) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT NOT disabled AND (admin OR EXISTS (SELECT FROM members WHERE project = into_project AND account = who AND role = 'owner'))
  FROM accounts WHERE id = who $$;

-- However a maker stops being an owner, its invitations end, and becoming one again does not bring them back.
CREATE FUNCTION revoke_invitations() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    UPDATE invitations SET revoked = true
    WHERE maker = (to_jsonb(OLD) ->> TG_ARGV[0])::bigint AND NOT revoked AND NOT may_invite(maker, project);
    RETURN NULL;
  END $$;
CREATE TRIGGER revoke_invitations AFTER UPDATE OR DELETE ON members
  FOR EACH ROW EXECUTE FUNCTION revoke_invitations('account');
CREATE TRIGGER revoke_invitations AFTER UPDATE OF admin, disabled ON accounts
  FOR EACH ROW EXECUTE FUNCTION revoke_invitations('id');

-- Wrong passwords from an address: for one name, or with an empty `name_sha256` for all. What was typed as a name is not
-- kept unless it is an account's, since it may be a password.
CREATE TABLE attempts (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  address text COLLATE "C" NOT NULL,
  name_sha256 text COLLATE "C" NOT NULL,
  shown_name text NOT NULL,
  failures bigint NOT NULL,
  blocked boolean NOT NULL DEFAULT false,
  ends_at timestamptz NOT NULL,
  UNIQUE (address, name_sha256)
);
CREATE INDEX attempts_by_end ON attempts (ends_at);

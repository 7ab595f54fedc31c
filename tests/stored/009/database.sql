
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.changes (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    author bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    label text NOT NULL,
    change_v1 text,
    update_sha256 bytea,
    agent text COLLATE pg_catalog."C",
    proposal text COLLATE pg_catalog."C",
    records text,
    record_count integer,
    reverts bigint[],
    undoable boolean,
    request_key text COLLATE pg_catalog."C",
    request_sha256 text,
    answer text
);

CREATE FUNCTION public.change_bytes(change public.changes) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ SELECT 100 + octet_length(change.label) + coalesce(octet_length(change.change_v1), 0) $$;

CREATE FUNCTION public.may_invite(who bigint, into_project text) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$
  SELECT NOT disabled AND (admin OR EXISTS (SELECT FROM members WHERE project = into_project AND account = who AND role = 'owner'))
  FROM accounts WHERE id = who $$;

CREATE FUNCTION public.revoke_invitations() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
  BEGIN
    UPDATE invitations SET revoked = true
    WHERE maker = (to_jsonb(OLD) ->> TG_ARGV[0])::bigint AND NOT revoked AND NOT may_invite(maker, project);
    RETURN NULL;
  END $$;

CREATE TABLE public.servers (
    id integer NOT NULL,
    host text NOT NULL,
    port integer NOT NULL,
    fingerprint text NOT NULL,
    secret text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    losses bigint DEFAULT 0 NOT NULL
);

CREATE FUNCTION public.server_lives(server public.servers) RETURNS boolean
    LANGUAGE sql
    AS $$
  SELECT server.expires_at > clock_timestamp() AND EXISTS (
    SELECT FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 1416778614 AND objid = server.id AND objsubid = 2
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())) $$;

CREATE TABLE public.leases (
    project text NOT NULL COLLATE pg_catalog."C",
    server integer,
    epoch bigint DEFAULT 0 NOT NULL
);

CREATE FUNCTION public.take_lease(wanted text, taker integer) RETURNS public.leases
    LANGUAGE plpgsql
    AS $$
  DECLARE
    lease leases;
  BEGIN
    INSERT INTO leases (project) SELECT id FROM projects WHERE id = wanted ON CONFLICT DO NOTHING;
    SELECT * INTO lease FROM leases WHERE project = wanted FOR UPDATE;
    IF lease.server <> taker THEN
      UPDATE servers SET losses = losses + 1 WHERE id = lease.server AND NOT server_lives(servers);
      IF NOT FOUND THEN RETURN lease; END IF;
    END IF;
    UPDATE leases SET server = taker, epoch = epoch + 1 WHERE project = wanted RETURNING * INTO lease;
    RETURN lease;
  END $$;

CREATE FUNCTION public.utc_text(moment timestamp with time zone) RETURNS text
    LANGUAGE sql STABLE
    AS $$ SELECT to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') $$;

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    password_hash text NOT NULL,
    admin boolean NOT NULL,
    disabled boolean NOT NULL,
    quota_bytes bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    public_id text DEFAULT replace((gen_random_uuid())::text, '-'::text, ''::text) NOT NULL COLLATE pg_catalog."C",
    deleted_at timestamp with time zone,
    must_change_password boolean DEFAULT false NOT NULL,
    create_projects text DEFAULT 'default'::text NOT NULL,
    create_agents text DEFAULT 'default'::text NOT NULL,
    create_releases text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT accounts_create_agents_check CHECK ((create_agents = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_create_projects_check CHECK ((create_projects = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_create_releases_check CHECK ((create_releases = ANY (ARRAY['default'::text, 'allowed'::text, 'denied'::text]))),
    CONSTRAINT accounts_quota_bytes_check CHECK ((quota_bytes >= 0))
);

ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.agents (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    maker bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    token_sha256 text COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    used_at timestamp with time zone,
    CONSTRAINT agents_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'proposer'::text, 'editor'::text])))
);

CREATE TABLE public.attempts (
    id bigint NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    name_sha256 text NOT NULL COLLATE pg_catalog."C",
    shown_name text NOT NULL,
    failures bigint NOT NULL,
    blocked boolean DEFAULT false NOT NULL,
    ends_at timestamp with time zone NOT NULL
);

ALTER TABLE public.attempts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.audit (
    id bigint NOT NULL,
    happened_at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    address text NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    sentence text NOT NULL
);

ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.deletions (
    project text NOT NULL COLLATE pg_catalog."C",
    record_sha256 bytea NOT NULL,
    record text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.demos (
    project text NOT NULL COLLATE pg_catalog."C",
    link text NOT NULL COLLATE pg_catalog."C",
    snapshot text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.dropped_projects (
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.file_chunks (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE ONLY public.file_chunks ALTER COLUMN content SET STORAGE EXTERNAL;

CREATE TABLE public.files (
    project text NOT NULL COLLATE pg_catalog."C",
    sha256 text NOT NULL COLLATE pg_catalog."C",
    bytes bigint NOT NULL,
    uploader bigint NOT NULL,
    uploaded_at timestamp with time zone DEFAULT now() NOT NULL,
    unnamed_since timestamp with time zone
);

CREATE TABLE public.idle_requests (
    agent text NOT NULL COLLATE pg_catalog."C",
    request_key text NOT NULL COLLATE pg_catalog."C",
    request_sha256 text NOT NULL,
    answer text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.invitations (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    maker bigint NOT NULL,
    role text NOT NULL,
    code_sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    uses bigint DEFAULT 0 NOT NULL,
    max_uses bigint NOT NULL,
    revoked boolean DEFAULT false NOT NULL,
    CONSTRAINT invitations_check CHECK ((uses <= max_uses)),
    CONSTRAINT invitations_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'owner'::text])))
);

CREATE TABLE public.members (
    project text NOT NULL COLLATE pg_catalog."C",
    account bigint NOT NULL,
    role text NOT NULL,
    CONSTRAINT members_role_check CHECK ((role = ANY (ARRAY['viewer'::text, 'editor'::text, 'owner'::text])))
);

CREATE TABLE public.migrations (
    version integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now()
);

CREATE TABLE public.policy (
    only_admins_create_projects boolean NOT NULL,
    only_admins_create_agents boolean NOT NULL,
    only_admins_create_releases boolean NOT NULL,
    invitations_make_accounts boolean NOT NULL
);

CREATE TABLE public.projects (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    creator bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    keeper bigint NOT NULL,
    trashed_at timestamp with time zone
);

CREATE TABLE public.proposals (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL,
    plan_v1 text NOT NULL,
    request_key text COLLATE pg_catalog."C",
    request_sha256 text,
    state text DEFAULT 'pending'::text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    decided_at timestamp with time zone,
    decided_by bigint,
    reason text,
    answer text,
    CONSTRAINT proposals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'accepted'::text, 'rejected'::text, 'withdrawn'::text])))
);

CREATE TABLE public.releases (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version bigint NOT NULL,
    author bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    files text[] NOT NULL,
    records_v1 text NOT NULL
);

CREATE TABLE public.reservations (
    project text NOT NULL COLLATE pg_catalog."C",
    after_sequence bigint NOT NULL,
    bytes bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.server_starts (
    latest bigint NOT NULL
);

CREATE TABLE public.sessions (
    id bigint NOT NULL,
    account bigint NOT NULL,
    token_sha256 text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    label text DEFAULT ''::text NOT NULL,
    address text DEFAULT ''::text NOT NULL,
    client text DEFAULT ''::text NOT NULL,
    used_at timestamp with time zone,
    expires_at timestamp with time zone
);

ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.snapshots (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    automatic boolean NOT NULL,
    author bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    sequence bigint NOT NULL,
    record_count integer NOT NULL,
    files text[] NOT NULL,
    records_v1 text NOT NULL
);

CREATE TABLE public.state_parts (
    project text NOT NULL COLLATE pg_catalog."C",
    attempt text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    sequence bigint NOT NULL,
    content bytea NOT NULL
);

CREATE TABLE public.states (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    yjs_v1 bytea NOT NULL,
    attempt text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.updates (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    author bigint NOT NULL,
    yjs_v1 bytea NOT NULL
);

CREATE TABLE public.upkeep (
    project text NOT NULL COLLATE pg_catalog."C",
    history_bytes bigint DEFAULT 0 NOT NULL,
    counted_through bigint DEFAULT 0 NOT NULL,
    tidied_at timestamp with time zone
);

COPY public.accounts (id, name, password_hash, admin, disabled, quota_bytes, created_at, public_id, deleted_at, must_change_password, create_projects, create_agents, create_releases) FROM stdin;
1	admin	$argon2id$v=19$m=64,t=2,p=1$6scaoySXLtf+IINZ/M+BJw$K6eX4a76e9ECTeIVeB2ACHVQD0X9iAZoZhTPz2O90oE	t	f	1000000000	2027-01-01 08:24:19.061305+00	a516dcbc725348fa82179917d296b170	\N	f	default	default	default
2	member	$argon2id$v=19$m=64,t=2,p=1$jA3XXawZ4Mu3VhKobb/9uA$xMqm9p0w8O4DcPnXtYpsw+elbDgyMfD9d1gWxs3ZCaI	f	f	1000000000	2027-01-01 08:24:19.151169+00	bd2a3adc79ba433a98174488b5ce5a51	\N	f	default	default	default
3	gone		f	t	1000000000	2027-01-01 08:24:26.772567+00	23504ba3477e49b6a638d112f73bd1ec	2027-01-01 08:24:26.785909+00	t	default	default	default
4	barred	$argon2id$v=19$m=8,t=1,p=1$YJ7r/GZU9NodbQY7UpikRw$0z0pk8ujBP7wAjA1PocxZGPF+2+FyWEc5Zx0oKmcv7M	f	t	5000000	2027-01-01 08:24:26.800194+00	97126d7d0b2e4b0a8af6960d68f8af07	\N	t	denied	default	default
\.

COPY public.agents (id, project, maker, name, role, token_sha256, paused, created_at, expires_at, used_at) FROM stdin;
DDi6K4GNKq55	RvBmlyiSFApy	1	Builder	editor	93ae45f68821036aabab52b13953239bc8fade39a43763a74719cade251aec43	f	2027-01-01 08:24:25.383062+00	\N	2027-01-01 08:24:25.714284+00
xmyML5ZHJr5g	RvBmlyiSFApy	1	Scout	proposer	bda464682f7cacdbd11cee91117368a03cf62ee37581a1d6fa6e525344542899	f	2027-01-01 08:24:25.49234+00	\N	2027-01-01 08:24:25.866322+00
\.

COPY public.attempts (id, address, name_sha256, shown_name, failures, blocked, ends_at) FROM stdin;
\.

COPY public.audit (id, happened_at, actor, address, action, project, sentence) FROM stdin;
1	2027-01-01 08:24:19.126782+00	admin	127.0.0.1	session.start	\N	Signed in
2	2027-01-01 08:24:19.151169+00	admin	127.0.0.1	account.create	\N	Made the account "member"
3	2027-01-01 08:24:19.17249+00	admin	127.0.0.1	project.create	Eu4iJwyeQdFa	Made the project "Höhle"
4	2027-01-01 08:24:19.284044+00	admin	127.0.0.1	member.set	Eu4iJwyeQdFa	Gave "member" the role editor in the project "Höhle"
5	2027-01-01 08:24:19.671306+00	member	127.0.0.1	session.start	\N	Signed in
6	2027-01-01 08:24:24.363839+00	admin	127.0.0.1	session.start	\N	Signed in
7	2027-01-01 08:24:24.38459+00	admin	127.0.0.1	project.create	RvBmlyiSFApy	Made the project "Studio"
8	2027-01-01 08:24:25.383062+00	admin	127.0.0.1	agent.create	RvBmlyiSFApy	Made the agent "Builder" of "Studio", as editor
9	2027-01-01 08:24:25.49234+00	admin	127.0.0.1	agent.create	RvBmlyiSFApy	Made the agent "Scout" of "Studio", as proposer
10	2027-01-01 08:24:26.166834+00	admin	127.0.0.1	demo.offer	RvBmlyiSFApy	Offered the project "Studio" as a demo
11	2027-01-01 08:24:26.296358+00	admin	127.0.0.1	invitation.create	RvBmlyiSFApy	Made invitation 9DN454YviKXN to "Studio", for 2 viewers
12	2027-01-01 08:24:26.378255+00	admin	127.0.0.1	token.create	\N	Made the token "Nightly"
13	2027-01-01 08:24:26.772567+00	admin	127.0.0.1	account.create	\N	Made the account "gone"
14	2027-01-01 08:24:26.785909+00	admin	127.0.0.1	account.delete	\N	Deleted the account "gone"
15	2027-01-01 08:24:26.800194+00	admin	127.0.0.1	account.create	\N	Made the account "barred"
16	2027-01-01 08:24:26.812974+00	admin	127.0.0.1	account.quota	\N	Set the quota of "barred" to 5 MB
17	2027-01-01 08:24:26.812974+00	admin	127.0.0.1	account.permission	\N	Set creating projects to denied for "barred"
18	2027-01-01 08:24:26.826085+00	admin	127.0.0.1	account.disable	\N	Disabled "barred"
19	2027-01-01 08:24:26.839655+00	admin	127.0.0.1	policy.change	\N	Let only administrators create agents
20	2027-01-01 08:24:26.854582+00	admin	127.0.0.1	project.create	quS2WmgfrSpB	Made the project "Scrapped"
21	2027-01-01 08:24:26.94437+00	admin	127.0.0.1	project.trash	quS2WmgfrSpB	Moved the project "Scrapped" to the trash
\.

COPY public.changes (project, sequence, author, stored_at, label, change_v1, update_sha256, agent, proposal, records, record_count, reverts, undoable, request_key, request_sha256, answer) FROM stdin;
Eu4iJwyeQdFa	1	1	2027-01-01 08:24:19.307428+00	Lay out the cave	{"label":"Lay out the cave","records":{"cave":{"created":true,"keys":{"background":{"after":"#202838"},"kind":{"after":"scene"},"name":{"after":"Cave"},"place":{"after":{"order":"a1","parent":null}}}},"ball":{"created":true,"keys":{"fill":{"after":"#e0a030"},"kind":{"after":"shape"},"name":{"after":"Ball"},"place":{"after":{"home":"cave","order":"a0","parent":"cave"}},"shape":{"after":"ellipse"},"size":{"after":[12,12]}}},"props":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Props"},"place":{"after":{"home":"cave","order":"a1","parent":"cave"}},"position":{"after":[100.5,-20]},"property/depth":{"after":3}}},"sign":{"created":true,"keys":{"kind":{"after":"text"},"name":{"after":"Sign"},"place":{"after":{"home":"cave","order":"a0","parent":"props"}},"rotation":{"after":15},"text":{"after":"Größe →\\n\\"two\\" lines"}}},"spare":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Spare"},"place":{"after":{"home":"cave","order":"a2","parent":"cave"}}}},"other":{"created":true,"keys":{"kind":{"after":"unheard-of"},"notes":{"after":{"list":[1,null,true]}},"place":{"after":{"home":"cave","order":"a1","parent":"props"}}}}}}	\\x721e33fcba7eb8b97437fb2560b7b6e7ff0e0dd2b389c20d4703ec2bafa0d5b3	\N	\N	["cave","ball","props","sign","spare","other"]	6	\N	\N	\N	\N	\N
Eu4iJwyeQdFa	2	1	2027-01-01 08:24:19.388203+00	Import Tile.png	{"label":"Import Tile.png","records":{"1nl840dCZ31j":{"created":true,"keys":{"file":{"after":"e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8"},"kind":{"after":"texture"},"name":{"after":"Tile"},"place":{"after":{"order":"a2","parent":null}},"size":{"after":[16,16]},"source/key":{"after":"ec415104e57ff181"},"source/path":{"after":"Tile.png"},"source/state":{"after":"BOCGSYqjC5zEidzzHOladjWqJc31NX-A4f_fsgA3oEA4"}}}}}	\\xc212fc775ccba208a34db67206ba6fe9d2d368c1b652d6cce0dfed2231ea481e	\N	\N	["1nl840dCZ31j"]	1	\N	\N	\N	\N	\N
Eu4iJwyeQdFa	3	2	2027-01-01 08:24:22.775157+00	Add a crate	{"label":"Add a crate","records":{"GmqgGMltjI0C":{"created":true,"keys":{"flipX":{"after":true},"kind":{"after":"sprite"},"name":{"after":"Crate"},"place":{"after":{"home":"cave","order":"a2","parent":"props"}},"texture":{"after":"1nl840dCZ31j"}}}}}	\\xd6f18e758ebe5a9d11dc74b3189e173e7d9c7da5eef51d7a01a50a5c8bb22f70	\N	\N	["GmqgGMltjI0C"]	1	\N	\N	\N	\N	\N
Eu4iJwyeQdFa	4	2	2027-01-01 08:24:22.79221+00	Drop the spare	{"label":"Drop the spare","records":{"spare":{"keys":{"deleted":{"after":true}}}}}	\\x1a60987e68e12185d84309e42d0adfca3775eb4ecc65fa3bf1813d5a5962e029	\N	\N	["spare"]	1	\N	\N	\N	\N	\N
Eu4iJwyeQdFa	5	2	2027-01-01 08:24:22.807665+00	Turn the sign	{"label":"Turn the sign","records":{"sign":{"keys":{"rotation":{"before":15,"after":45}}}}}	\\x1a466fe425a2513b048dfefb8488cc18f59ae1887c1ecdae6ef235c26726bcc0	\N	\N	["sign"]	1	\N	\N	\N	\N	\N
RvBmlyiSFApy	1	1	2027-01-01 08:24:24.60551+00	Import yard.tmx	{"label":"Import yard.tmx","records":{"LP8LYBjJU4Xz":{"created":true,"keys":{"background":{"after":"#304050"},"kind":{"after":"scene"},"name":{"after":"yard"},"place":{"after":{"order":"a1","parent":null}},"property/music":{"after":"yard.ogg"},"source/key":{"after":"76281584f2f7b67d"},"source/path":{"after":"yard.tmx"},"source/state":{"after":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J"},"source/tiled":{"after":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}}}},"rFFKT2FM079b":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Hills"},"opacity":{"after":0.75},"parallax":{"after":[0.5,0.25]},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"LP8LYBjJU4Xz"}},"property/depth":{"after":-2},"propertyType/depth":{"after":"int"},"sortY":{"after":true},"source/id":{"after":1},"source/key":{"after":"LP8LYB layer 1"},"source/state":{"after":"-78LbgfMnmm5ULIBI2um0KE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj"},"source/tiled":{"after":{"layer":"objectgroup"}}}},"rBQ5gHwyuzs7":{"created":true,"keys":{"fill":{"after":"#a0a0a430"},"kind":{"after":"shape"},"name":{"after":"Ridge"},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"rFFKT2FM079b"}},"points":{"after":[[0,0],[48,-32],[96,0]]},"position":{"after":[0,64]},"shape":{"after":"polygon"},"source/id":{"after":1},"source/key":{"after":"LP8LYB object 1"},"source/state":{"after":"55FuGL11b4H5ULIBbGipjd6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2"},"stroke":{"after":"#a0a0a4"},"strokeWidth":{"after":1}}},"xG9dA8zlkwE4":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Things"},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"LP8LYBjJU4Xz"}},"position":{"after":[4,8]},"sortY":{"after":true},"source/id":{"after":2},"source/key":{"after":"LP8LYB layer 2"},"source/state":{"after":"-78LbzeIUKA5ULIBo21z5cE7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK"},"source/tiled":{"after":{"color":"#e0a030","layer":"objectgroup"}}}},"61TBOpoCCk39":{"created":true,"keys":{"class":{"after":"Door"},"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Gate"},"pivot":{"after":[0,0]},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"xG9dA8zlkwE4"}},"position":{"after":[32,80]},"property/glow":{"after":"#ff800080"},"property/greeting":{"after":"Grüß dich"},"property/keys":{"after":3},"property/locked":{"after":true},"property/loot":{"after":{"coins":12}},"property/opener":{"after":"L6tjahZHwmyI"},"property/sound":{"after":"creak.wav"},"property/weight":{"after":2.5},"propertyType/glow":{"after":"color"},"propertyType/keys":{"after":"int"},"propertyType/opener":{"after":"reference"},"propertyType/sound":{"after":"file"},"size":{"after":[16,32]},"source/id":{"after":2},"source/key":{"after":"LP8LYB object 2"},"source/property/loot":{"after":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"}},"source/state":{"after":"1YEkZi9mUIQ5ULIBErrGma6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PssQ6L7om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2"},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"L6tjahZHwmyI":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Lever"},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"xG9dA8zlkwE4"}},"position":{"after":[72,96]},"source/id":{"after":3},"source/key":{"after":"LP8LYB object 3"},"source/state":{"after":"-78LbDjKGPe5ULIBADiWBvEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml"},"source/tiled":{"after":{"form":"point"}}}},"0fTTS42jYKG3":{"created":true,"keys":{"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Well"},"pivot":{"after":[0,0]},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a2","parent":"xG9dA8zlkwE4"}},"position":{"after":[96,88]},"shape":{"after":"ellipse"},"size":{"after":[24,24]},"source/id":{"after":4},"source/key":{"after":"LP8LYB object 4"},"source/state":{"after":"55FuGOfLGuY5ULIB9V526d6BFD74Q816s9EaqnjwXy2OEidzzFhmlU_KBWd53duqBvWqJc3qo1iDXgsTKKB1Wtnyxe-OZS9IyA6zQEdE0yVTW2"},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"5MGmh1rxHAlV":{"created":true,"keys":{"fontSize":{"after":16},"kind":{"after":"text"},"name":{"after":"Notice"},"pivot":{"after":[0,0]},"place":{"after":{"home":"LP8LYBjJU4Xz","order":"a3","parent":"xG9dA8zlkwE4"}},"position":{"after":[8,8]},"source/id":{"after":5},"source/key":{"after":"LP8LYB object 5"},"source/state":{"after":"-78LbgTV8ZJ5ULIBtly1jt9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss"},"source/tiled":{"after":{"box":[80,20]}},"text":{"after":"Keep out"},"wrapWidth":{"after":80}}},"settings0000":{"keys":{"startScene":{"after":"LP8LYBjJU4Xz"}}}}}	\\x2321e140b75055500f23f0eafd8a900239b6a3cec6e612d61b2965703e7a1fae	\N	\N	["LP8LYBjJU4Xz","rFFKT2FM079b","rBQ5gHwyuzs7","xG9dA8zlkwE4","61TBOpoCCk39","L6tjahZHwmyI","0fTTS42jYKG3","5MGmh1rxHAlV","settings0000"]	9	\N	\N	\N	\N	\N
RvBmlyiSFApy	2	1	2027-01-01 08:24:24.845764+00	Ask about the gate	{"label":"Ask about the gate","records":{"dJIopgcRMPiU":{"created":true,"keys":{"at":{"after":[4,8]},"author":{"after":"admin"},"kind":{"after":"comment"},"on":{"after":"61TBOpoCCk39"},"place":{"after":{"order":"a2","parent":null}},"text":{"after":"Too wide?"},"time":{"after":"2027-01-01T08:24:24Z"}}},"76GSgrGCyYQF":{"created":true,"keys":{"author":{"after":"admin"},"kind":{"after":"reply"},"place":{"after":{"order":"a0","parent":"dJIopgcRMPiU"}},"text":{"after":"Schön so."},"time":{"after":"2027-01-01T08:24:24Z"}}}}}	\\xa887360174c51f9d56ff0130fbf2605658d4d8f77918f17c534384240b9016a6	\N	\N	["dJIopgcRMPiU","76GSgrGCyYQF"]	2	\N	\N	\N	\N	\N
RvBmlyiSFApy	3	1	2027-01-01 08:24:25.723866+00	Turn the gate	{"label":"Turn the gate","records":{"61TBOpoCCk39":{"keys":{"rotation":{"after":90}}}}}	\\x2b080c4f31b26e99a30ac353f65539dee08b6f4919badac10f969224384190cc	DDi6K4GNKq55	\N	["61TBOpoCCk39"]	1	\N	t	9b473845f684444f80a26586ae298d2ba491752cc70b893cc653d943b6fa2ac2	69d62e43aba97d21b92b680169e118bf9dde8eb50da59527a7bbecff4be2123f	{"created":{},"label":"Turn the gate","changed":1}
RvBmlyiSFApy	4	1	2027-01-01 08:24:26.151069+00	Fill in the well	{"label":"Fill in the well","records":{"0fTTS42jYKG3":{"keys":{"deleted":{"after":true}}}}}	\\x7286bf461f5f786f8a0266a87e8b6746dd7fc310afaaf4688e29b47938d8d8ba	\N	\N	["0fTTS42jYKG3"]	1	\N	\N	\N	\N	\N
\.

COPY public.deletions (project, record_sha256, record, seen_at) FROM stdin;
\.

COPY public.demos (project, link, snapshot) FROM stdin;
RvBmlyiSFApy	cRfaQxliyuYLRaDror6slb	vHqtNLBPruBj
\.

COPY public.dropped_projects (id) FROM stdin;
\.

COPY public.file_chunks (sha256, start, content) FROM stdin;
e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	0	\\x89504e470d0a1a0a0000000d49484452000000100000001008060000001ff3ff61000000017352474200aece1ce9000000c349444154388da553410a8330109c98fa008fa5203df622484e7e412fbec657f81a2ffa0b11fc815072f40112eda1183698c662e6b8cc4cb23bbbecf9ca367820f01103c0cd562c85429128dca3efe7e4ccd08e1c4dcf0f5c465b78441baa7c411aafd6d7862940dd8578cf4cd78c165c620048e31555be18356d500ae514539352a8a3419128abc006cad506fbc0fe01e57ac7a80d2499ec19a42d85763c66fc0b94ab0d9a9e6398ce3b1aa6c05828435177a1d3645f240a663ba6cbab7c05de317e00aadb451bf4952bdb0000000049454e44ae426082
\.

COPY public.files (project, sha256, bytes, uploader, uploaded_at, unnamed_since) FROM stdin;
Eu4iJwyeQdFa	e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	265	1	2027-01-01 08:24:19.384645+00	\N
\.

COPY public.idle_requests (agent, request_key, request_sha256, answer, created_at) FROM stdin;
\.

COPY public.invitations (id, project, maker, role, code_sha256, created_at, expires_at, uses, max_uses, revoked) FROM stdin;
9DN454YviKXN	RvBmlyiSFApy	1	viewer	6b06de7639020b6ce5286a1e0fcb65b1bea782e98d5c6c8a2487759aafdd7a85	2027-01-01 08:24:26.296358+00	2028-01-01 08:24:26.296358+00	0	2	f
\.

COPY public.leases (project, server, epoch) FROM stdin;
Eu4iJwyeQdFa	937575822	2
RvBmlyiSFApy	937575822	1
quS2WmgfrSpB	937575822	1
\.

COPY public.members (project, account, role) FROM stdin;
Eu4iJwyeQdFa	1	owner
Eu4iJwyeQdFa	2	editor
RvBmlyiSFApy	1	owner
quS2WmgfrSpB	1	owner
\.

COPY public.migrations (version, applied_at) FROM stdin;
1	2027-01-01 08:24:19.008501+00
2	2027-01-01 08:24:19.008501+00
3	2027-01-01 08:24:19.008501+00
4	2027-01-01 08:24:19.008501+00
5	2027-01-01 08:24:19.008501+00
6	2027-01-01 08:24:19.008501+00
7	2027-01-01 08:24:19.008501+00
8	2027-01-01 08:24:19.008501+00
9	2027-01-01 08:24:19.008501+00
\.

COPY public.policy (only_admins_create_projects, only_admins_create_agents, only_admins_create_releases, invitations_make_accounts) FROM stdin;
f	t	f	t
\.

COPY public.projects (id, name, creator, created_at, updated_at, keeper, trashed_at) FROM stdin;
Eu4iJwyeQdFa	Höhle	1	2027-01-01 08:24:19.17249+00	2027-01-01 08:24:22.775157+00	1	\N
RvBmlyiSFApy	Studio	1	2027-01-01 08:24:24.38459+00	2027-01-01 08:24:26.151069+00	1	\N
quS2WmgfrSpB	Scrapped	1	2027-01-01 08:24:26.854582+00	2027-01-01 08:24:26.854582+00	1	2027-01-01 08:24:26.94437+00
\.

COPY public.proposals (id, project, agent, label, plan_v1, request_key, request_sha256, state, created_at, decided_at, decided_by, reason, answer) FROM stdin;
ULZwQPuzLVI3	RvBmlyiSFApy	xmyML5ZHJr5g	Move the gate	{"steps":[{"command":"set","id":"61TBOpoCCk39","values":{"position":[1,2]}}],"label":"Move the gate"}	\N	\N	pending	2027-01-01 08:24:25.869697+00	\N	\N	\N	\N
\.

COPY public.releases (id, project, code, name, version, author, created_at, updated_at, files, records_v1) FROM stdin;
\.

COPY public.reservations (project, after_sequence, bytes, expires_at) FROM stdin;
\.

COPY public.server_starts (latest) FROM stdin;
0
\.

COPY public.servers (id, host, port, fingerprint, secret, expires_at, losses) FROM stdin;
937575822	127.0.0.1	33393		YJLFRhhe7tG2Lux6u5lHDmIe5kAzcoYP	2027-01-01 08:24:32.639546+00	0
\.

COPY public.sessions (id, account, token_sha256, created_at, label, address, client, used_at, expires_at) FROM stdin;
1	1	ca869ecd93ff309c70b28fae4babcb8e20059d377f0c96258ecae9b8b5d93ec3	2027-01-01 08:24:19.126782+00		127.0.0.1	Troupe CLI	2027-01-01 08:24:19.132114+00	\N
2	2	63332ea674d40b854d66881fe1d9e141f2bc2344681ebfe1837d0e3e293f3f41	2027-01-01 08:24:19.671306+00		127.0.0.1	Troupe CLI	2027-01-01 08:24:19.675475+00	\N
3	1	1f9a9e68e3016082eeaaaeb7ccac43f8d385518cc7593a5a652684329f54dd0f	2027-01-01 08:24:24.363839+00		127.0.0.1	Troupe CLI	2027-01-01 08:24:24.36723+00	\N
4	1	0b73ed52fc2fba9875fb015272a759a0e89853a5fac1de93312a949b1d1a74cc	2027-01-01 08:24:26.378255+00	Nightly	127.0.0.1	Troupe CLI	\N	\N
\.

COPY public.snapshots (id, project, name, automatic, author, created_at, sequence, record_count, files, records_v1) FROM stdin;
LH8cRwi6K1aR	Eu4iJwyeQdFa	Before importing "Tile.png"	t	1	2027-01-01 08:24:19.377209+00	1	7	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null}},"cave":{"background":"#202838","kind":"scene","name":"Cave","place":{"order":"a1","parent":null}},"ball":{"fill":"#e0a030","kind":"shape","name":"Ball","place":{"home":"cave","order":"a0","parent":"cave"},"shape":"ellipse","size":[12,12]},"props":{"kind":"group","name":"Props","place":{"home":"cave","order":"a1","parent":"cave"},"position":[100.5,-20],"property/depth":3},"sign":{"kind":"text","name":"Sign","place":{"home":"cave","order":"a0","parent":"props"},"rotation":15,"text":"Größe →\\n\\"two\\" lines"},"other":{"kind":"unheard-of","notes":{"list":[1,null,true]},"place":{"home":"cave","order":"a1","parent":"props"}},"spare":{"kind":"group","name":"Spare","place":{"home":"cave","order":"a2","parent":"cave"}}}
Ac8cjPcTtV3z	RvBmlyiSFApy	First draft	f	1	2027-01-01 08:24:24.861714+00	2	9	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"LP8LYBjJU4Xz"},"LP8LYBjJU4Xz":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg","source/key":"76281584f2f7b67d","source/path":"yard.tmx","source/state":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J","source/tiled":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}},"rFFKT2FM079b":{"kind":"group","name":"Hills","opacity":0.75,"parallax":[0.5,0.25],"place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"LP8LYBjJU4Xz"},"property/depth":-2,"propertyType/depth":"int","sortY":true,"source/id":1,"source/key":"LP8LYB layer 1","source/state":"-78LbgfMnmm5ULIBI2um0KE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj","source/tiled":{"layer":"objectgroup"}},"rBQ5gHwyuzs7":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"rFFKT2FM079b"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","source/id":1,"source/key":"LP8LYB object 1","source/state":"55FuGL11b4H5ULIBbGipjd6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2","stroke":"#a0a0a4","strokeWidth":1},"xG9dA8zlkwE4":{"kind":"group","name":"Things","place":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"LP8LYBjJU4Xz"},"position":[4,8],"sortY":true,"source/id":2,"source/key":"LP8LYB layer 2","source/state":"-78LbzeIUKA5ULIBo21z5cE7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK","source/tiled":{"color":"#e0a030","layer":"objectgroup"}},"61TBOpoCCk39":{"class":"Door","fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"xG9dA8zlkwE4"},"position":[32,80],"property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"L6tjahZHwmyI","property/sound":"creak.wav","property/weight":2.5,"propertyType/glow":"color","propertyType/keys":"int","propertyType/opener":"reference","propertyType/sound":"file","size":[16,32],"source/id":2,"source/key":"LP8LYB object 2","source/property/loot":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"},"source/state":"1YEkZi9mUIQ5ULIBErrGma6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PssQ6L7om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"L6tjahZHwmyI":{"kind":"group","name":"Lever","place":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"xG9dA8zlkwE4"},"position":[72,96],"source/id":3,"source/key":"LP8LYB object 3","source/state":"-78LbDjKGPe5ULIBADiWBvEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml","source/tiled":{"form":"point"}},"0fTTS42jYKG3":{"fill":"#e0a03030","kind":"shape","name":"Well","pivot":[0,0],"place":{"home":"LP8LYBjJU4Xz","order":"a2","parent":"xG9dA8zlkwE4"},"position":[96,88],"shape":"ellipse","size":[24,24],"source/id":4,"source/key":"LP8LYB object 4","source/state":"55FuGOfLGuY5ULIB9V526d6BFD74Q816s9EaqnjwXy2OEidzzFhmlU_KBWd53duqBvWqJc3qo1iDXgsTKKB1Wtnyxe-OZS9IyA6zQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"5MGmh1rxHAlV":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"LP8LYBjJU4Xz","order":"a3","parent":"xG9dA8zlkwE4"},"position":[8,8],"source/id":5,"source/key":"LP8LYB object 5","source/state":"-78LbgTV8ZJ5ULIBtly1jt9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss","source/tiled":{"box":[80,20]},"text":"Keep out","wrapWidth":80}}
vHqtNLBPruBj	RvBmlyiSFApy	Demo	f	1	2027-01-01 08:24:26.166834+00	4	8	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"LP8LYBjJU4Xz"},"LP8LYBjJU4Xz":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg","source/key":"76281584f2f7b67d","source/path":"yard.tmx","source/state":"-78LbNi9XMT3CZBOSa1zYLBOCGSkt2_zKEidzzA6MB2qJ5SvhH-vX_J","source/tiled":{"grid":{"cellSize":[16,16],"hexSide":0,"orientation":"orthogonal","renderOrder":"right-down","staggerAxis":"y","staggerIndex":"odd"},"height":8,"json":false,"nextlayerid":3,"nextobjectid":6,"tilesets":[],"version":"1.10","width":10}},"rFFKT2FM079b":{"kind":"group","name":"Hills","opacity":0.75,"parallax":[0.5,0.25],"place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"LP8LYBjJU4Xz"},"property/depth":-2,"propertyType/depth":"int","sortY":true,"source/id":1,"source/key":"LP8LYB layer 1","source/state":"-78LbgfMnmm5ULIBI2um0KE7XY-znhgwFEidzzZa8KiYK0P7QKI1xUBKBWd50yVTW2l_qIN3xv4rWx4kJhFTJgHcy-e4KX056uj","source/tiled":{"layer":"objectgroup"}},"rBQ5gHwyuzs7":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"rFFKT2FM079b"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","source/id":1,"source/key":"LP8LYB object 1","source/state":"55FuGL11b4H5ULIBbGipjd6BFD7W-T5P-EidzzdqUBcBKBWd50yVTW2T-Ewb_DVtZJgsTKKQ1h4p2xe-OZ3Q3rTwzQEdE0yVTW2","stroke":"#a0a0a4","strokeWidth":1},"xG9dA8zlkwE4":{"kind":"group","name":"Things","place":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"LP8LYBjJU4Xz"},"position":[4,8],"sortY":true,"source/id":2,"source/key":"LP8LYB layer 2","source/state":"-78LbzeIUKA5ULIBo21z5cE7XY-znhgwFEidzzotR9HXKBWd5Ltdkawxe-OZ2tmDcK","source/tiled":{"color":"#e0a030","layer":"objectgroup"}},"61TBOpoCCk39":{"class":"Door","fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"LP8LYBjJU4Xz","order":"a0","parent":"xG9dA8zlkwE4"},"position":[32,80],"property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"L6tjahZHwmyI","property/sound":"creak.wav","property/weight":2.5,"propertyType/glow":"color","propertyType/keys":"int","propertyType/opener":"reference","propertyType/sound":"file","rotation":90,"size":[16,32],"source/id":2,"source/key":"LP8LYB object 2","source/property/loot":{"members":{"coins":{"type":"int"}},"propertytype":"Loot","type":"class"},"source/state":"1YEkZi9mUIQ5ULIBErrGma6BFD74Q816s9EaqnjwXy2OEidzztX1lpUHNu9u-W8959K2ESW-I_EkwKBWd5LtdkawVzN8RN0a936WqJc3fl2IqiaEzWUZ6NwwEaxaHsuOHXNHc83ncYqc3YwefNFEFTJgHcfu21Ze9pklzgsTKKB1Wtnyj3E0PssQ6L7om0fFzD5vXJrWS81CgUSUvrYUprBjwji9wewYyznhgwFxe-OZfcyQ7izQEdE0yVTW2","stroke":"#e0a030","strokeWidth":1},"L6tjahZHwmyI":{"kind":"group","name":"Lever","place":{"home":"LP8LYBjJU4Xz","order":"a1","parent":"xG9dA8zlkwE4"},"position":[72,96],"source/id":3,"source/key":"LP8LYB object 3","source/state":"-78LbDjKGPe5ULIBADiWBvEidzzZBnoR4KBWd5i9mUIQxe-OZq8uOml","source/tiled":{"form":"point"}},"5MGmh1rxHAlV":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"LP8LYBjJU4Xz","order":"a3","parent":"xG9dA8zlkwE4"},"position":[8,8],"source/id":5,"source/key":"LP8LYB object 5","source/state":"-78LbgTV8ZJ5ULIBtly1jt9EaqnjwXy2OEidzzqlbq3eKBWd5sORorBZCo3ukOmPUZqTeDmSs_EqTxStmMOTaO1Qxe-OZmMD7ss","source/tiled":{"box":[80,20]},"text":"Keep out","wrapWidth":80}}
\.

COPY public.state_parts (project, attempt, number, sequence, content) FROM stdin;
\.

COPY public.states (project, sequence, yjs_v1, attempt) FROM stdin;
Eu4iJwyeQdFa	1	\\x0220a1b2a080c7c3a504002701077265636f7264730463617665012800a1b2a080c7c3a504000a6261636b67726f756e64017707233230323833382800a1b2a080c7c3a50400046b696e640177057363656e652800a1b2a080c7c3a50400046e616d65017704436176652800a1b2a080c7c3a5040005706c61636501760206706172656e747e056f72646572770261312701077265636f7264730462616c6c012800a1b2a080c7c3a504050466696c6c017707236530613033302800a1b2a080c7c3a50405046b696e6401770573686170652800a1b2a080c7c3a50405046e616d6501770442616c6c2800a1b2a080c7c3a5040505706c61636501760306706172656e7477046361766504686f6d65770463617665056f72646572770261302800a1b2a080c7c3a50405057368617065017707656c6c697073652800a1b2a080c7c3a504050473697a650175027c414000007c414000002701077265636f7264730570726f7073012800a1b2a080c7c3a5040c046b696e6401770567726f75702800a1b2a080c7c3a5040c046e616d6501770550726f70732800a1b2a080c7c3a5040c05706c616365017603056f726465727702613104686f6d6577046361766506706172656e747704636176652800a1b2a080c7c3a5040c08706f736974696f6e0175027c42c900007cc1a000002800a1b2a080c7c3a5040c0e70726f70657274792f6465707468017c404000002701077265636f726473047369676e012800a1b2a080c7c3a50412046b696e64017704746578742800a1b2a080c7c3a50412046e616d650177045369676e2800a1b2a080c7c3a5041205706c61636501760306706172656e74770570726f7073056f726465727702613004686f6d657704636176652800a1b2a080c7c3a5041208726f746174696f6e017c417000002800a1b2a080c7c3a5041204746578740177174772c3b6c39f6520e286920a2274776f22206c696e65732701077265636f726473057370617265012800a1b2a080c7c3a50418046b696e6401770567726f75702800a1b2a080c7c3a50418046e616d6501770553706172652800a1b2a080c7c3a5041805706c61636501760306706172656e74770463617665056f726465727702613204686f6d657704636176652701077265636f726473056f74686572012800a1b2a080c7c3a5041c046b696e6401770a756e68656172642d6f662800a1b2a080c7c3a5041c056e6f746573017601046c69737475037c3f8000007e782800a1b2a080c7c3a5041c05706c61636501760304686f6d65770463617665056f726465727702613106706172656e74770570726f707303e0eee1c7f0fbf502002701077265636f7264730c73657474696e677330303030012800e0eee1c7f0fbf50200046b696e6401770873657474696e67732800e0eee1c7f0fbf5020005706c61636501760206706172656e747e056f726465727702613000	VNOhdB8LO4rw
RvBmlyiSFApy	0	\\x0103a2f7ecc7f8eeee07002701077265636f7264730c73657474696e677330303030012800a2f7ecc7f8eeee0700046b696e6401770873657474696e67732800a2f7ecc7f8eeee070005706c616365017602056f726465727702613006706172656e747e00	DSaPA6c9a96c
quS2WmgfrSpB	0	\\x0103eecbafa3a7febe01002701077265636f7264730c73657474696e677330303030012800eecbafa3a7febe0100046b696e6401770873657474696e67732800eecbafa3a7febe010005706c616365017602056f726465727702613006706172656e747e00	aGAuy9LsBpQ9
\.

COPY public.updates (project, sequence, author, yjs_v1) FROM stdin;
Eu4iJwyeQdFa	2	1	\\x010981cbdaeba8cefd07002701077265636f7264730c316e6c38343064435a33316a01280081cbdaeba8cefd07000466696c6501774065306435653964373039306436386232396334623436623832303031636664633738373736626461373831333464326361626335623732393562383430396238280081cbdaeba8cefd0700046b696e6401770774657874757265280081cbdaeba8cefd0700046e616d6501770454696c65280081cbdaeba8cefd070005706c616365017602056f726465727702613206706172656e747e280081cbdaeba8cefd07000473697a650175027c418000007c41800000280081cbdaeba8cefd07000a736f757263652f6b657901771065633431353130346535376666313831280081cbdaeba8cefd07000b736f757263652f7061746801770854696c652e706e67280081cbdaeba8cefd07000c736f757263652f737461746501772c424f43475359716a43357a4569647a7a484f6c61646a57714a6333314e582d4134665f66736741336f45413400
Eu4iJwyeQdFa	3	2	\\x0106bf8182bfbfb7f904002701077265636f7264730c476d7167474d6c746a493043012800bf8182bfbfb7f9040005666c69705801782800bf8182bfbfb7f90400046b696e640177067370726974652800bf8182bfbfb7f90400046e616d6501770543726174652800bf8182bfbfb7f9040005706c61636501760304686f6d65770463617665056f726465727702613206706172656e74770570726f70732800bf8182bfbfb7f90400077465787475726501770c316e6c38343064435a33316a00
Eu4iJwyeQdFa	4	2	\\x0101bf8182bfbfb7f904062800a1b2a080c7c3a504180764656c65746564017800
Eu4iJwyeQdFa	5	2	\\x0101bf8182bfbfb7f90407a8a1b2a080c7c3a50416017c4234000001a1b2a080c7c3a504011601
RvBmlyiSFApy	1	1	\\x016eb0c383e690c5aa04002701077265636f7264730c4c50384c59426a4a5534587a012800b0c383e690c5aa04000a6261636b67726f756e64017707233330343035302800b0c383e690c5aa0400046b696e640177057363656e652800b0c383e690c5aa0400046e616d65017704796172642800b0c383e690c5aa040005706c616365017602056f726465727702613106706172656e747e2800b0c383e690c5aa04000e70726f70657274792f6d75736963017708796172642e6f67672800b0c383e690c5aa04000a736f757263652f6b6579017710373632383135383466326637623637642800b0c383e690c5aa04000b736f757263652f70617468017708796172642e746d782800b0c383e690c5aa04000c736f757263652f73746174650177372d37384c624e6939584d5433435a424f5361317a594c424f4347536b74325f7a4b4569647a7a41364d4232714a35537668482d76585f4a2800b0c383e690c5aa04000c736f757263652f74696c6564017608066865696768747c410000000577696474687c41200000046a736f6e790c6e6578746f626a65637469647c40c000000776657273696f6e7704312e31300b6e6578746c6179657269647c40400000046772696476060b6f7269656e746174696f6e770a6f7274686f676f6e616c0c73746167676572496e64657877036f646407686578536964657c000000000b72656e6465724f72646572770a72696768742d646f776e0863656c6c53697a6575027c418000007c418000000b73746167676572417869737701790874696c657365747375002701077265636f7264730c7246464b5432464d30373962012800b0c383e690c5aa040a046b696e6401770567726f75702800b0c383e690c5aa040a046e616d6501770548696c6c732800b0c383e690c5aa040a076f706163697479017c3f4000002800b0c383e690c5aa040a08706172616c6c61780175027c3f0000007c3e8000002800b0c383e690c5aa040a05706c61636501760306706172656e74770c4c50384c59426a4a5534587a04686f6d65770c4c50384c59426a4a5534587a056f72646572770261302800b0c383e690c5aa040a0e70726f70657274792f6465707468017cc00000002800b0c383e690c5aa040a1270726f7065727479547970652f6465707468017703696e742800b0c383e690c5aa040a05736f72745901782800b0c383e690c5aa040a09736f757263652f6964017c3f8000002800b0c383e690c5aa040a0a736f757263652f6b657901770e4c50384c5942206c6179657220312800b0c383e690c5aa040a0c736f757263652f73746174650177632d37384c6267664d6e6d6d35554c49424932756d304b453758592d7a6e686777464569647a7a5a61384b69594b305037514b49317855424b425764353079565457326c5f71494e33787634725778346b4a6846544a674863792d65344b58303536756a2800b0c383e690c5aa040a0c736f757263652f74696c6564017601056c61796572770b6f626a65637467726f75702701077265636f7264730c7242513567487779757a7337012800b0c383e690c5aa04170466696c6c0177092361306130613433302800b0c383e690c5aa0417046b696e6401770573686170652800b0c383e690c5aa0417046e616d6501770552696467652800b0c383e690c5aa041705706c616365017603056f726465727702613006706172656e74770c7246464b5432464d3037396204686f6d65770c4c50384c59426a4a5534587a2800b0c383e690c5aa041706706f696e747301750375027c000000007c0000000075027c424000007cc200000075027c42c000007c000000002800b0c383e690c5aa041708706f736974696f6e0175027c000000007c428000002800b0c383e690c5aa0417057368617065017707706f6c79676f6e2800b0c383e690c5aa041709736f757263652f6964017c3f8000002800b0c383e690c5aa04170a736f757263652f6b657901770f4c50384c5942206f626a65637420312800b0c383e690c5aa04170c736f757263652f737461746501776335354675474c313162344835554c4942624769706a643642464437572d5435502d4569647a7a6471554263424b42576435307956545732542d4577625f4456745a4a6773544b4b51316834703278652d4f5a3351337254777a514564453079565457322800b0c383e690c5aa0417067374726f6b65017707236130613061342800b0c383e690c5aa04170b7374726f6b655769647468017c3f8000002701077265636f7264730c7847396441387a6c6b774534012800b0c383e690c5aa0424046b696e6401770567726f75702800b0c383e690c5aa0424046e616d650177065468696e67732800b0c383e690c5aa042405706c61636501760306706172656e74770c4c50384c59426a4a5534587a056f726465727702613104686f6d65770c4c50384c59426a4a5534587a2800b0c383e690c5aa042408706f736974696f6e0175027c408000007c410000002800b0c383e690c5aa042405736f72745901782800b0c383e690c5aa042409736f757263652f6964017c400000002800b0c383e690c5aa04240a736f757263652f6b657901770e4c50384c5942206c6179657220322800b0c383e690c5aa04240c736f757263652f73746174650177422d37384c627a6549554b4135554c49426f32317a3563453758592d7a6e686777464569647a7a6f74523948584b425764354c74646b617778652d4f5a32746d44634b2800b0c383e690c5aa04240c736f757263652f74696c6564017602056c61796572770b6f626a65637467726f757005636f6c6f727707236530613033302701077265636f7264730c363154424f706f43436b3339012800b0c383e690c5aa042e05636c617373017704446f6f722800b0c383e690c5aa042e0466696c6c0177092365306130333033302800b0c383e690c5aa042e046b696e6401770573686170652800b0c383e690c5aa042e046e616d65017704476174652800b0c383e690c5aa042e057069766f740175027c000000007c000000002800b0c383e690c5aa042e05706c616365017603056f726465727702613004686f6d65770c4c50384c59426a4a5534587a06706172656e74770c7847396441387a6c6b7745342800b0c383e690c5aa042e08706f736974696f6e0175027c420000007c42a000002800b0c383e690c5aa042e0d70726f70657274792f676c6f770177092366663830303038302800b0c383e690c5aa042e1170726f70657274792f6772656574696e6701770b4772c3bcc39f20646963682800b0c383e690c5aa042e0d70726f70657274792f6b657973017c404000002800b0c383e690c5aa042e0f70726f70657274792f6c6f636b656401782800b0c383e690c5aa042e0d70726f70657274792f6c6f6f7401760105636f696e737c414000002800b0c383e690c5aa042e0f70726f70657274792f6f70656e657201770c4c36746a61685a48776d79492800b0c383e690c5aa042e0e70726f70657274792f736f756e64017709637265616b2e7761762800b0c383e690c5aa042e0f70726f70657274792f776569676874017c402000002800b0c383e690c5aa042e1170726f7065727479547970652f676c6f77017705636f6c6f722800b0c383e690c5aa042e1170726f7065727479547970652f6b657973017703696e742800b0c383e690c5aa042e1370726f7065727479547970652f6f70656e65720177097265666572656e63652800b0c383e690c5aa042e1270726f7065727479547970652f736f756e6401770466696c652800b0c383e690c5aa042e0473697a650175027c418000007c420000002800b0c383e690c5aa042e09736f757263652f6964017c400000002800b0c383e690c5aa042e0a736f757263652f6b657901770f4c50384c5942206f626a65637420322800b0c383e690c5aa042e14736f757263652f70726f70657274792f6c6f6f740176030c70726f70657274797479706577044c6f6f7404747970657705636c617373076d656d62657273760105636f696e73760104747970657703696e742800b0c383e690c5aa042e0c736f757263652f73746174650177fd013159456b5a69396d55495135554c4942457272476d613642464437345138313673394561716e6a775879324f4569647a7a7458316c7055484e7539752d57383935394b324553572d495f456b774b425764354c74646b6177567a4e38524e306139333657714a6333666c3249716961457a57555a364e7777456178614873754f48584e486338336e6359716333597765664e464546544a674863667532315a6539706b6c7a6773544b4b423157746e796a33453050737351364c376f6d3066467a443576584a72575338314367555355767259557072426a776a693977657759797a6e6867774678652d4f5a6663795137697a514564453079565457322800b0c383e690c5aa042e067374726f6b65017707236530613033302800b0c383e690c5aa042e0b7374726f6b655769647468017c3f8000002701077265636f7264730c4c36746a61685a48776d7949012800b0c383e690c5aa0449046b696e6401770567726f75702800b0c383e690c5aa0449046e616d650177054c657665722800b0c383e690c5aa044905706c61636501760306706172656e74770c7847396441387a6c6b774534056f726465727702613104686f6d65770c4c50384c59426a4a5534587a2800b0c383e690c5aa044908706f736974696f6e0175027c429000007c42c000002800b0c383e690c5aa044909736f757263652f6964017c404000002800b0c383e690c5aa04490a736f757263652f6b657901770f4c50384c5942206f626a65637420332800b0c383e690c5aa04490c736f757263652f73746174650177372d37384c62446a4b47506535554c49424144695742764569647a7a5a426e6f52344b4257643569396d55495178652d4f5a7138754f6d6c2800b0c383e690c5aa04490c736f757263652f74696c656401760104666f726d7705706f696e742701077265636f7264730c306654545334326a594b4733012800b0c383e690c5aa04520466696c6c0177092365306130333033302800b0c383e690c5aa0452046b696e6401770573686170652800b0c383e690c5aa0452046e616d6501770457656c6c2800b0c383e690c5aa0452057069766f740175027c000000007c000000002800b0c383e690c5aa045205706c61636501760304686f6d65770c4c50384c59426a4a5534587a06706172656e74770c7847396441387a6c6b774534056f72646572770261322800b0c383e690c5aa045208706f736974696f6e0175027c42c000007c42b000002800b0c383e690c5aa0452057368617065017707656c6c697073652800b0c383e690c5aa04520473697a650175027c41c000007c41c000002800b0c383e690c5aa045209736f757263652f6964017c408000002800b0c383e690c5aa04520a736f757263652f6b657901770f4c50384c5942206f626a65637420342800b0c383e690c5aa04520c736f757263652f737461746501776e35354675474f664c47755935554c49423956353236643642464437345138313673394561716e6a775879324f4569647a7a46686d6c555f4b4257643533647571427657714a6333716f316944586773544b4b423157746e7978652d4f5a5339497941367a514564453079565457322800b0c383e690c5aa0452067374726f6b65017707236530613033302800b0c383e690c5aa04520b7374726f6b655769647468017c3f8000002701077265636f7264730c354d476d6831727848416c56012800b0c383e690c5aa046008666f6e7453697a65017c418000002800b0c383e690c5aa0460046b696e64017704746578742800b0c383e690c5aa0460046e616d650177064e6f746963652800b0c383e690c5aa0460057069766f740175027c000000007c000000002800b0c383e690c5aa046005706c61636501760306706172656e74770c7847396441387a6c6b774534056f726465727702613304686f6d65770c4c50384c59426a4a5534587a2800b0c383e690c5aa046008706f736974696f6e0175027c410000007c410000002800b0c383e690c5aa046009736f757263652f6964017c40a000002800b0c383e690c5aa04600a736f757263652f6b657901770f4c50384c5942206f626a65637420352800b0c383e690c5aa04600c736f757263652f73746174650177632d37384c62675456385a4a35554c4942746c79316a74394561716e6a775879324f4569647a7a716c627133654b42576435734f526f72425a436f33756b4f6d50555a715465446d53735f4571547853746d4d4f54614f315178652d4f5a6d4d443773732800b0c383e690c5aa04600c736f757263652f74696c656401760103626f7875027c42a000007c41a000002800b0c383e690c5aa046004746578740177084b656570206f75742800b0c383e690c5aa046009777261705769647468017c42a000002800a2f7ecc7f8eeee07000a73746172745363656e6501770c4c50384c59426a4a5534587a00
RvBmlyiSFApy	2	1	\\x010eebd08ae9f0fd3f002701077265636f7264730c644a496f706763524d506955012800ebd08ae9f0fd3f000261740175027c408000007c410000002800ebd08ae9f0fd3f0006617574686f7201770561646d696e2800ebd08ae9f0fd3f00046b696e64017707636f6d6d656e742800ebd08ae9f0fd3f00026f6e01770c363154424f706f43436b33392800ebd08ae9f0fd3f0005706c616365017602056f726465727702613206706172656e747e2800ebd08ae9f0fd3f000474657874017709546f6f20776964653f2800ebd08ae9f0fd3f000474696d65017714323032372d30312d30315430383a32343a32345a2701077265636f7264730c373647536772474379595146012800ebd08ae9f0fd3f0806617574686f7201770561646d696e2800ebd08ae9f0fd3f08046b696e640177057265706c792800ebd08ae9f0fd3f0805706c61636501760206706172656e74770c644a496f706763524d506955056f72646572770261302800ebd08ae9f0fd3f08047465787401770a536368c3b66e20736f2e2800ebd08ae9f0fd3f080474696d65017714323032372d30312d30315430383a32343a32345a00
RvBmlyiSFApy	3	1	\\x0101ebd08ae9f0fd3f0e2800b0c383e690c5aa042e08726f746174696f6e017c42b4000000
RvBmlyiSFApy	4	1	\\x0101ebd08ae9f0fd3f0f2800b0c383e690c5aa04520764656c65746564017800
\.

COPY public.upkeep (project, history_bytes, counted_through, tidied_at) FROM stdin;
Eu4iJwyeQdFa	0	0	\N
RvBmlyiSFApy	0	0	\N
quS2WmgfrSpB	0	0	\N
\.

SELECT pg_catalog.setval('public.accounts_id_seq', 4, true);

SELECT pg_catalog.setval('public.attempts_id_seq', 1, false);

SELECT pg_catalog.setval('public.audit_id_seq', 21, true);

SELECT pg_catalog.setval('public.sessions_id_seq', 4, true);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_address_name_sha256_key UNIQUE (address, name_sha256);

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (project, sequence);

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (project, record_sha256);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_link_key UNIQUE (link);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_snapshot_key UNIQUE (snapshot);

ALTER TABLE ONLY public.dropped_projects
    ADD CONSTRAINT dropped_projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.file_chunks
    ADD CONSTRAINT file_chunks_pkey PRIMARY KEY (sha256, start);

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (project, sha256);

ALTER TABLE ONLY public.idle_requests
    ADD CONSTRAINT idle_requests_pkey PRIMARY KEY (agent, request_key);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_code_sha256_key UNIQUE (code_sha256);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (project, account);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_code_key UNIQUE (code);

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.state_parts
    ADD CONSTRAINT state_parts_pkey PRIMARY KEY (project, attempt, number);

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.updates
    ADD CONSTRAINT updates_pkey PRIMARY KEY (project, sequence);

ALTER TABLE ONLY public.upkeep
    ADD CONSTRAINT upkeep_pkey PRIMARY KEY (project);

CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (lower(name)) WHERE (deleted_at IS NULL);

CREATE INDEX agents_by_maker ON public.agents USING btree (maker);

CREATE INDEX agents_by_project ON public.agents USING btree (project);

CREATE INDEX attempts_by_end ON public.attempts USING btree (ends_at);

CREATE INDEX changes_by_age ON public.changes USING brin (stored_at);

CREATE INDEX changes_by_agent ON public.changes USING btree (agent, sequence) WHERE (agent IS NOT NULL);

CREATE INDEX changes_by_request ON public.changes USING btree (agent, request_key) WHERE (request_key IS NOT NULL);

CREATE UNIQUE INDEX changes_by_update ON public.changes USING btree (project, update_sha256) WHERE (update_sha256 IS NOT NULL);

CREATE INDEX changes_that_revert ON public.changes USING btree (project, sequence) WHERE (reverts IS NOT NULL);

CREATE INDEX files_by_hash ON public.files USING btree (sha256);

CREATE INDEX invitations_by_maker ON public.invitations USING btree (maker);

CREATE INDEX invitations_by_project ON public.invitations USING btree (project);

CREATE INDEX leases_by_server ON public.leases USING btree (server) WHERE (server IS NOT NULL);

CREATE INDEX members_by_account ON public.members USING btree (account);

CREATE INDEX projects_by_keeper ON public.projects USING btree (keeper);

CREATE INDEX proposals_by_agent ON public.proposals USING btree (agent, created_at);

CREATE UNIQUE INDEX proposals_by_request ON public.proposals USING btree (agent, request_key) WHERE (request_key IS NOT NULL);

CREATE INDEX proposals_pending ON public.proposals USING btree (project) WHERE (state = 'pending'::text);

CREATE INDEX releases_by_project ON public.releases USING btree (project, created_at);

CREATE INDEX sessions_by_account ON public.sessions USING btree (account);

CREATE INDEX snapshots_by_project ON public.snapshots USING btree (project, created_at);

CREATE TRIGGER revoke_invitations AFTER UPDATE OF admin, disabled ON public.accounts FOR EACH ROW EXECUTE FUNCTION public.revoke_invitations('id');

CREATE TRIGGER revoke_invitations AFTER DELETE OR UPDATE ON public.members FOR EACH ROW EXECUTE FUNCTION public.revoke_invitations('account');

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_maker_fkey FOREIGN KEY (maker) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.deletions
    ADD CONSTRAINT deletions_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.demos
    ADD CONSTRAINT demos_snapshot_fkey FOREIGN KEY (snapshot) REFERENCES public.snapshots(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_uploader_fkey FOREIGN KEY (uploader) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.idle_requests
    ADD CONSTRAINT idle_requests_agent_fkey FOREIGN KEY (agent) REFERENCES public.agents(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_maker_fkey FOREIGN KEY (maker) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_server_fkey FOREIGN KEY (server) REFERENCES public.servers(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_creator_fkey FOREIGN KEY (creator) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_keeper_fkey FOREIGN KEY (keeper) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_agent_fkey FOREIGN KEY (agent) REFERENCES public.agents(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.releases
    ADD CONSTRAINT releases_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.state_parts
    ADD CONSTRAINT state_parts_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.upkeep
    ADD CONSTRAINT upkeep_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;


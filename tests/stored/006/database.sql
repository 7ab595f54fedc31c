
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

CREATE TABLE public.states (
    project text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    yjs_v1 bytea NOT NULL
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
1	admin	$argon2id$v=19$m=64,t=2,p=1$GZPxYN5IXlEBwEQAs5iJEA$Gwpf7QNi/cQ2WWPFRgv/iFrkjMQuGKZfb5t7uLnzVIY	t	f	1000000000	2026-12-25 15:48:39.351346+00	25010a61d1bc48e4a7017738a56e88c3	\N	f	default	default	default
2	member	$argon2id$v=19$m=64,t=2,p=1$lNaB1P2dQt+H8lG1otr+nw$eve1U5l8Zw49ehn/tJK7jBYkE4eAZIWwUSdHqqAWIj8	f	f	1000000000	2026-12-25 15:48:39.588552+00	a6a593c1a75a4aaebc2e76db7d78f569	\N	f	default	default	default
3	gone		f	t	1000000000	2026-12-25 15:48:55.96426+00	fb6ff30832e2427e95c5db33d030cee3	2026-12-25 15:48:55.99769+00	t	default	default	default
4	barred	$argon2id$v=19$m=8,t=1,p=1$fKIuuhjuhT8CqFqbDOa0gA$fHbOjTDTR+2lJRQcm6RaNjrNhB5BUQGAl9nPDLY8xaQ	f	t	5000000	2026-12-25 15:48:56.029215+00	6949527a0c8b407d844c782c475f77cb	\N	t	denied	default	default
\.

COPY public.agents (id, project, maker, name, role, token_sha256, paused, created_at, expires_at, used_at) FROM stdin;
OHblNj04Yp1L	7IqibzdxIiXL	1	Builder	editor	bbb5ae41c69ee0c09ff1ed0e5493717005b0b79eeb66a3c32a66feb0dde632fc	f	2026-12-25 15:48:52.580626+00	\N	2026-12-25 15:48:53.318055+00
H0SwQR8wxHS2	7IqibzdxIiXL	1	Scout	proposer	48fcf23d43cc2dea39eaa3118dc5e4de32791436b759cca73062fcafdb4f6719	f	2026-12-25 15:48:52.817168+00	\N	2026-12-25 15:48:53.727924+00
\.

COPY public.attempts (id, address, name_sha256, shown_name, failures, blocked, ends_at) FROM stdin;
\.

COPY public.audit (id, happened_at, actor, address, action, project, sentence) FROM stdin;
1	2026-12-25 15:48:39.520635+00	admin	127.0.0.1	session.start	\N	Signed in
2	2026-12-25 15:48:39.588552+00	admin	127.0.0.1	account.create	\N	Made the account "member"
3	2026-12-25 15:48:39.650975+00	admin	127.0.0.1	project.create	4Nfh0Nb1mj7s	Made the project "Höhle"
4	2026-12-25 15:48:39.964331+00	admin	127.0.0.1	member.set	4Nfh0Nb1mj7s	Gave "member" the role editor in the project "Höhle"
5	2026-12-25 15:48:41.220699+00	member	127.0.0.1	session.start	\N	Signed in
6	2026-12-25 15:48:49.567364+00	admin	127.0.0.1	session.start	\N	Signed in
7	2026-12-25 15:48:49.664387+00	admin	127.0.0.1	project.create	7IqibzdxIiXL	Made the project "Studio"
8	2026-12-25 15:48:52.580626+00	admin	127.0.0.1	agent.create	7IqibzdxIiXL	Made the agent "Builder" of "Studio", as editor
9	2026-12-25 15:48:52.817168+00	admin	127.0.0.1	agent.create	7IqibzdxIiXL	Made the agent "Scout" of "Studio", as proposer
10	2026-12-25 15:48:54.417629+00	admin	127.0.0.1	demo.offer	7IqibzdxIiXL	Offered the project "Studio" as a demo
11	2026-12-25 15:48:54.670166+00	admin	127.0.0.1	invitation.create	7IqibzdxIiXL	Made invitation Pw53pjxj5tGm to "Studio", for 2 viewers
12	2026-12-25 15:48:54.879734+00	admin	127.0.0.1	token.create	\N	Made the token "Nightly"
13	2026-12-25 15:48:55.96426+00	admin	127.0.0.1	account.create	\N	Made the account "gone"
14	2026-12-25 15:48:55.99769+00	admin	127.0.0.1	account.delete	\N	Deleted the account "gone"
15	2026-12-25 15:48:56.029215+00	admin	127.0.0.1	account.create	\N	Made the account "barred"
16	2026-12-25 15:48:56.063458+00	admin	127.0.0.1	account.quota	\N	Set the quota of "barred" to 5 MB
17	2026-12-25 15:48:56.063458+00	admin	127.0.0.1	account.permission	\N	Set creating projects to denied for "barred"
18	2026-12-25 15:48:56.08719+00	admin	127.0.0.1	account.disable	\N	Disabled "barred"
19	2026-12-25 15:48:56.112135+00	admin	127.0.0.1	policy.change	\N	Let only administrators create agents
20	2026-12-25 15:48:56.151235+00	admin	127.0.0.1	project.create	9IcZsNE2NN9V	Made the project "Scrapped"
21	2026-12-25 15:48:56.375411+00	admin	127.0.0.1	project.trash	9IcZsNE2NN9V	Moved the project "Scrapped" to the trash
\.

COPY public.changes (project, sequence, author, stored_at, label, change_v1, update_sha256, agent, proposal, records, record_count, reverts, undoable, request_key, request_sha256, answer) FROM stdin;
4Nfh0Nb1mj7s	1	1	2026-12-25 15:48:40.006922+00	Lay out the cave	{"label":"Lay out the cave","records":{"cave":{"created":true,"keys":{"background":{"after":"#202838"},"kind":{"after":"scene"},"name":{"after":"Cave"},"place":{"after":{"order":"a1","parent":null}}}},"ball":{"created":true,"keys":{"fill":{"after":"#e0a030"},"kind":{"after":"shape"},"name":{"after":"Ball"},"place":{"after":{"home":"cave","order":"a0","parent":"cave"}},"shape":{"after":"ellipse"},"size":{"after":[12,12]}}},"props":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Props"},"place":{"after":{"home":"cave","order":"a1","parent":"cave"}},"position":{"after":[100.5,-20]},"property/depth":{"after":3}}},"sign":{"created":true,"keys":{"kind":{"after":"text"},"name":{"after":"Sign"},"place":{"after":{"home":"cave","order":"a0","parent":"props"}},"rotation":{"after":15},"text":{"after":"Größe →\\n\\"two\\" lines"}}},"spare":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Spare"},"place":{"after":{"home":"cave","order":"a2","parent":"cave"}}}},"other":{"created":true,"keys":{"kind":{"after":"unheard-of"},"notes":{"after":{"list":[1,null,true]}},"place":{"after":{"home":"cave","order":"a1","parent":"props"}}}}}}	\\x642cf879a58f57fda1e18dafa880beb2c1687ead936955b3da39c8a34611dce4	\N	\N	["cave","ball","props","sign","spare","other"]	6	\N	\N	\N	\N	\N
4Nfh0Nb1mj7s	2	1	2026-12-25 15:48:40.158922+00	Import Tile.png	{"label":"Import Tile.png","records":{"17UKRWSrXiNh":{"created":true,"keys":{"file":{"after":"e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8"},"kind":{"after":"texture"},"name":{"after":"Tile"},"place":{"after":{"order":"a2","parent":null}},"size":{"after":[16,16]}}}}}	\\x09f2e859cfe1618c6812cbbb6e7ad8b2c669384b87921f1b54c42405dcb2603a	\N	\N	["17UKRWSrXiNh"]	1	\N	\N	\N	\N	\N
4Nfh0Nb1mj7s	3	2	2026-12-25 15:48:46.650042+00	Add a crate	{"label":"Add a crate","records":{"RtqCg5sWvQUL":{"created":true,"keys":{"flipX":{"after":true},"kind":{"after":"sprite"},"name":{"after":"Crate"},"place":{"after":{"home":"cave","order":"a2","parent":"props"}},"texture":{"after":"17UKRWSrXiNh"}}}}}	\\x7fce07a34535327c1e197b37c4c3d6729d2ffcf7295e24376afdc9dcf2a70602	\N	\N	["RtqCg5sWvQUL"]	1	\N	\N	\N	\N	\N
4Nfh0Nb1mj7s	4	2	2026-12-25 15:48:46.684608+00	Drop the spare	{"label":"Drop the spare","records":{"spare":{"keys":{"deleted":{"after":true}}}}}	\\x713c64e116abc5502c30a9fe0244eededb5c4116880b0b49e6a4ebfe550b4527	\N	\N	["spare"]	1	\N	\N	\N	\N	\N
4Nfh0Nb1mj7s	5	2	2026-12-25 15:48:46.703351+00	Turn the sign	{"label":"Turn the sign","records":{"sign":{"keys":{"rotation":{"before":15,"after":45}}}}}	\\xa78c70a5ad65d6b7cf72173fd8a5409fdd2d8200f29d33ce4da27e13e8d05b65	\N	\N	["sign"]	1	\N	\N	\N	\N	\N
7IqibzdxIiXL	1	1	2026-12-25 15:48:50.167374+00	Import yard.tmx	{"label":"Import yard.tmx","records":{"dvAFk0srWulc":{"created":true,"keys":{"background":{"after":"#304050"},"kind":{"after":"scene"},"name":{"after":"yard"},"place":{"after":{"order":"a1","parent":null}},"property/music":{"after":"yard.ogg"}}},"X1AoByT30i8W":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Hills"},"opacity":{"after":0.75},"place":{"after":{"home":"dvAFk0srWulc","order":"a0","parent":"dvAFk0srWulc"}},"property/depth":{"after":-2},"property/parallax":{"after":[0.5,0.25]}}},"VW6MoYA2aXMC":{"created":true,"keys":{"fill":{"after":"#a0a0a430"},"kind":{"after":"shape"},"name":{"after":"Ridge"},"place":{"after":{"home":"dvAFk0srWulc","order":"a0","parent":"X1AoByT30i8W"}},"points":{"after":[[0,0],[48,-32],[96,0]]},"position":{"after":[0,64]},"shape":{"after":"polygon"},"stroke":{"after":"#a0a0a4"},"strokeWidth":{"after":1}}},"c8F7UBi37Al4":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Things"},"place":{"after":{"home":"dvAFk0srWulc","order":"a1","parent":"dvAFk0srWulc"}},"position":{"after":[4,8]}}},"gooKYh5Jg8C2":{"created":true,"keys":{"fontSize":{"after":16},"kind":{"after":"text"},"name":{"after":"Notice"},"pivot":{"after":[0,0]},"place":{"after":{"home":"dvAFk0srWulc","order":"a0","parent":"c8F7UBi37Al4"}},"position":{"after":[8,8]},"text":{"after":"Keep out"},"wrapWidth":{"after":80}}},"xzNN2gzr0OGS":{"created":true,"keys":{"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Gate"},"pivot":{"after":[0,0]},"place":{"after":{"home":"dvAFk0srWulc","order":"a1","parent":"c8F7UBi37Al4"}},"position":{"after":[32,80]},"property/class":{"after":"Door"},"property/glow":{"after":"#ff800080"},"property/greeting":{"after":"Grüß dich"},"property/keys":{"after":3},"property/locked":{"after":true},"property/loot":{"after":{"coins":12}},"property/opener":{"after":"oWmmii1AQSKT"},"property/sound":{"after":"creak.wav"},"property/weight":{"after":2.5},"size":{"after":[16,32]},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"hIwd2Pctq02H":{"created":true,"keys":{"fill":{"after":"#e0a03030"},"kind":{"after":"shape"},"name":{"after":"Well"},"pivot":{"after":[0,0]},"place":{"after":{"home":"dvAFk0srWulc","order":"a2","parent":"c8F7UBi37Al4"}},"position":{"after":[96,88]},"shape":{"after":"ellipse"},"size":{"after":[24,24]},"stroke":{"after":"#e0a030"},"strokeWidth":{"after":1}}},"oWmmii1AQSKT":{"created":true,"keys":{"kind":{"after":"group"},"name":{"after":"Lever"},"place":{"after":{"home":"dvAFk0srWulc","order":"a3","parent":"c8F7UBi37Al4"}},"position":{"after":[72,96]}}},"settings0000":{"keys":{"startScene":{"after":"dvAFk0srWulc"}}}}}	\\x14a9fc231501b0ec267b95216b4836f3f95f1c0eb6c7fd11b839fb0c917c1dd6	\N	\N	["dvAFk0srWulc","X1AoByT30i8W","VW6MoYA2aXMC","c8F7UBi37Al4","gooKYh5Jg8C2","xzNN2gzr0OGS","hIwd2Pctq02H","oWmmii1AQSKT","settings0000"]	9	\N	\N	\N	\N	\N
7IqibzdxIiXL	2	1	2026-12-25 15:48:50.975946+00	Ask about the gate	{"label":"Ask about the gate","records":{"hZky3i9pIehc":{"created":true,"keys":{"at":{"after":[4,8]},"author":{"after":"admin"},"kind":{"after":"comment"},"on":{"after":"xzNN2gzr0OGS"},"place":{"after":{"order":"a2","parent":null}},"text":{"after":"Too wide?"},"time":{"after":"2026-12-25T15:48:50Z"}}},"UazrJdeBsgVu":{"created":true,"keys":{"author":{"after":"admin"},"kind":{"after":"reply"},"place":{"after":{"order":"a0","parent":"hZky3i9pIehc"}},"text":{"after":"Schön so."},"time":{"after":"2026-12-25T15:48:50Z"}}}}}	\\x7ba73138ccb3d9f6951132c408b868cbf9297309cf9ec3c95ddb6d891044647e	\N	\N	["hZky3i9pIehc","UazrJdeBsgVu"]	2	\N	\N	\N	\N	\N
7IqibzdxIiXL	3	1	2026-12-25 15:48:53.339248+00	Turn the gate	{"label":"Turn the gate","records":{"xzNN2gzr0OGS":{"keys":{"rotation":{"after":90}}}}}	\\x06e32d55fe8747cc83a36f25c46187e5a799069e0cb9149f5088c424bdd1249c	OHblNj04Yp1L	\N	["xzNN2gzr0OGS"]	1	\N	t	9b473845f684444f80a26586ae298d2ba491752cc70b893cc653d943b6fa2ac2	1d15ecbc16f601a6975a688b1bf51440e7fbf673adcf40d9732eb44c7f68e52b	{"created":{},"label":"Turn the gate","changed":1}
7IqibzdxIiXL	4	1	2026-12-25 15:48:54.395733+00	Fill in the well	{"label":"Fill in the well","records":{"hIwd2Pctq02H":{"keys":{"deleted":{"after":true}}}}}	\\xdaca2ca61983b026099b55a4a713e1b6255e86bcd73fd4cff6572fa6a413e0b0	\N	\N	["hIwd2Pctq02H"]	1	\N	\N	\N	\N	\N
\.

COPY public.deletions (project, record_sha256, record, seen_at) FROM stdin;
\.

COPY public.demos (project, link, snapshot) FROM stdin;
7IqibzdxIiXL	af7A3ZsmU5Rhe8MOAANeu7	Z3Hzwuxeqj9F
\.

COPY public.dropped_projects (id) FROM stdin;
\.

COPY public.file_chunks (sha256, start, content) FROM stdin;
e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	0	\\x89504e470d0a1a0a0000000d49484452000000100000001008060000001ff3ff61000000017352474200aece1ce9000000c349444154388da553410a8330109c98fa008fa5203df622484e7e412fbec657f81a2ffa0b11fc815072f40112eda1183698c662e6b8cc4cb23bbbecf9ca367820f01103c0cd562c85429128dca3efe7e4ccd08e1c4dcf0f5c465b78441baa7c411aafd6d7862940dd8578cf4cd78c165c620048e31555be18356d500ae514539352a8a3419128abc006cad506fbc0fe01e57ac7a80d2499ec19a42d85763c66fc0b94ab0d9a9e6398ce3b1aa6c05828435177a1d3645f240a663ba6cbab7c05de317e00aadb451bf4952bdb0000000049454e44ae426082
\.

COPY public.files (project, sha256, bytes, uploader, uploaded_at, unnamed_since) FROM stdin;
4Nfh0Nb1mj7s	e0d5e9d7090d68b29c4b46b82001cfdc78776bda78134d2cabc5b7295b8409b8	265	1	2026-12-25 15:48:40.141383+00	\N
\.

COPY public.idle_requests (agent, request_key, request_sha256, answer, created_at) FROM stdin;
\.

COPY public.invitations (id, project, maker, role, code_sha256, created_at, expires_at, uses, max_uses, revoked) FROM stdin;
Pw53pjxj5tGm	7IqibzdxIiXL	1	viewer	ab74a44d995ab4f1406f518195c64a5e9d2885f6082d8ebd6ea64c1ffcf513bd	2026-12-25 15:48:54.670166+00	2027-12-25 15:48:54.670166+00	0	2	f
\.

COPY public.members (project, account, role) FROM stdin;
4Nfh0Nb1mj7s	1	owner
4Nfh0Nb1mj7s	2	editor
7IqibzdxIiXL	1	owner
9IcZsNE2NN9V	1	owner
\.

COPY public.migrations (version, applied_at) FROM stdin;
1	2026-12-25 15:48:39.137709+00
2	2026-12-25 15:48:39.137709+00
3	2026-12-25 15:48:39.137709+00
4	2026-12-25 15:48:39.137709+00
5	2026-12-25 15:48:39.137709+00
6	2026-12-25 15:48:39.137709+00
\.

COPY public.policy (only_admins_create_projects, only_admins_create_agents, only_admins_create_releases, invitations_make_accounts) FROM stdin;
f	t	f	t
\.

COPY public.projects (id, name, creator, created_at, updated_at, keeper, trashed_at) FROM stdin;
4Nfh0Nb1mj7s	Höhle	1	2026-12-25 15:48:39.650975+00	2026-12-25 15:48:46.650042+00	1	\N
7IqibzdxIiXL	Studio	1	2026-12-25 15:48:49.664387+00	2026-12-25 15:48:54.395733+00	1	\N
9IcZsNE2NN9V	Scrapped	1	2026-12-25 15:48:56.151235+00	2026-12-25 15:48:56.151235+00	1	2026-12-25 15:48:56.375411+00
\.

COPY public.proposals (id, project, agent, label, plan_v1, request_key, request_sha256, state, created_at, decided_at, decided_by, reason, answer) FROM stdin;
tcFzzZWU4skR	7IqibzdxIiXL	H0SwQR8wxHS2	Move the gate	{"steps":[{"command":"set","id":"xzNN2gzr0OGS","values":{"position":[1,2]}}],"label":"Move the gate"}	\N	\N	pending	2026-12-25 15:48:53.756556+00	\N	\N	\N	\N
\.

COPY public.reservations (project, after_sequence, bytes, expires_at) FROM stdin;
\.

COPY public.server_starts (latest) FROM stdin;
2
\.

COPY public.sessions (id, account, token_sha256, created_at, label, address, client, used_at, expires_at) FROM stdin;
1	1	fe14f4eb1edcd7725c43cf2e305424238eac331c603d62bc01a882cae55d151c	2026-12-25 15:48:39.520635+00		127.0.0.1	Troupe CLI	2026-12-25 15:48:39.540345+00	\N
2	2	0815cecf6b1c460cf73fcf9cd73e799aa41b38585b1ced7a962d2a8e23890a2b	2026-12-25 15:48:41.220699+00		127.0.0.1	Troupe CLI	2026-12-25 15:48:41.228974+00	\N
3	1	49ff27a5d351af5df8bb7d8ed66955000d536bf9c965700439b5d59f3afcd4e8	2026-12-25 15:48:49.567364+00		127.0.0.1	Troupe CLI	2026-12-25 15:48:49.587297+00	\N
4	1	3b718936692ed62991e1bc80ee16dd5116916386687da18491332d1a7e46e3d4	2026-12-25 15:48:54.879734+00	Nightly	127.0.0.1	Troupe CLI	\N	\N
\.

COPY public.snapshots (id, project, name, automatic, author, created_at, sequence, record_count, files, records_v1) FROM stdin;
hpmeJP54tgtt	4Nfh0Nb1mj7s	Before importing "Tile.png"	t	1	2026-12-25 15:48:40.124571+00	1	7	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null}},"cave":{"background":"#202838","kind":"scene","name":"Cave","place":{"order":"a1","parent":null}},"ball":{"fill":"#e0a030","kind":"shape","name":"Ball","place":{"home":"cave","order":"a0","parent":"cave"},"shape":"ellipse","size":[12,12]},"props":{"kind":"group","name":"Props","place":{"home":"cave","order":"a1","parent":"cave"},"position":[100.5,-20],"property/depth":3},"sign":{"kind":"text","name":"Sign","place":{"home":"cave","order":"a0","parent":"props"},"rotation":15,"text":"Größe →\\n\\"two\\" lines"},"other":{"kind":"unheard-of","notes":{"list":[1,null,true]},"place":{"home":"cave","order":"a1","parent":"props"}},"spare":{"kind":"group","name":"Spare","place":{"home":"cave","order":"a2","parent":"cave"}}}
lhm54k3x2oW3	7IqibzdxIiXL	First draft	f	1	2026-12-25 15:48:51.004924+00	2	9	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"dvAFk0srWulc"},"dvAFk0srWulc":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg"},"X1AoByT30i8W":{"kind":"group","name":"Hills","opacity":0.75,"place":{"home":"dvAFk0srWulc","order":"a0","parent":"dvAFk0srWulc"},"property/depth":-2,"property/parallax":[0.5,0.25]},"VW6MoYA2aXMC":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"dvAFk0srWulc","order":"a0","parent":"X1AoByT30i8W"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","stroke":"#a0a0a4","strokeWidth":1},"c8F7UBi37Al4":{"kind":"group","name":"Things","place":{"home":"dvAFk0srWulc","order":"a1","parent":"dvAFk0srWulc"},"position":[4,8]},"gooKYh5Jg8C2":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"dvAFk0srWulc","order":"a0","parent":"c8F7UBi37Al4"},"position":[8,8],"text":"Keep out","wrapWidth":80},"xzNN2gzr0OGS":{"fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"dvAFk0srWulc","order":"a1","parent":"c8F7UBi37Al4"},"position":[32,80],"property/class":"Door","property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"oWmmii1AQSKT","property/sound":"creak.wav","property/weight":2.5,"size":[16,32],"stroke":"#e0a030","strokeWidth":1},"hIwd2Pctq02H":{"fill":"#e0a03030","kind":"shape","name":"Well","pivot":[0,0],"place":{"home":"dvAFk0srWulc","order":"a2","parent":"c8F7UBi37Al4"},"position":[96,88],"shape":"ellipse","size":[24,24],"stroke":"#e0a030","strokeWidth":1},"oWmmii1AQSKT":{"kind":"group","name":"Lever","place":{"home":"dvAFk0srWulc","order":"a3","parent":"c8F7UBi37Al4"},"position":[72,96]}}
Z3Hzwuxeqj9F	7IqibzdxIiXL	Demo	f	1	2026-12-25 15:48:54.417629+00	4	8	{}	{"settings0000":{"kind":"settings","place":{"order":"a0","parent":null},"startScene":"dvAFk0srWulc"},"dvAFk0srWulc":{"background":"#304050","kind":"scene","name":"yard","place":{"order":"a1","parent":null},"property/music":"yard.ogg"},"X1AoByT30i8W":{"kind":"group","name":"Hills","opacity":0.75,"place":{"home":"dvAFk0srWulc","order":"a0","parent":"dvAFk0srWulc"},"property/depth":-2,"property/parallax":[0.5,0.25]},"VW6MoYA2aXMC":{"fill":"#a0a0a430","kind":"shape","name":"Ridge","place":{"home":"dvAFk0srWulc","order":"a0","parent":"X1AoByT30i8W"},"points":[[0,0],[48,-32],[96,0]],"position":[0,64],"shape":"polygon","stroke":"#a0a0a4","strokeWidth":1},"c8F7UBi37Al4":{"kind":"group","name":"Things","place":{"home":"dvAFk0srWulc","order":"a1","parent":"dvAFk0srWulc"},"position":[4,8]},"gooKYh5Jg8C2":{"fontSize":16,"kind":"text","name":"Notice","pivot":[0,0],"place":{"home":"dvAFk0srWulc","order":"a0","parent":"c8F7UBi37Al4"},"position":[8,8],"text":"Keep out","wrapWidth":80},"xzNN2gzr0OGS":{"fill":"#e0a03030","kind":"shape","name":"Gate","pivot":[0,0],"place":{"home":"dvAFk0srWulc","order":"a1","parent":"c8F7UBi37Al4"},"position":[32,80],"property/class":"Door","property/glow":"#ff800080","property/greeting":"Grüß dich","property/keys":3,"property/locked":true,"property/loot":{"coins":12},"property/opener":"oWmmii1AQSKT","property/sound":"creak.wav","property/weight":2.5,"rotation":90,"size":[16,32],"stroke":"#e0a030","strokeWidth":1},"oWmmii1AQSKT":{"kind":"group","name":"Lever","place":{"home":"dvAFk0srWulc","order":"a3","parent":"c8F7UBi37Al4"},"position":[72,96]}}
\.

COPY public.states (project, sequence, yjs_v1) FROM stdin;
4Nfh0Nb1mj7s	1	\\x0203929dbde1bfdacc01002701077265636f7264730c73657474696e677330303030012800929dbde1bfdacc0100046b696e6401770873657474696e67732800929dbde1bfdacc010005706c616365017602056f726465727702613006706172656e747e20afb087b4cf8252002701077265636f7264730463617665012800afb087b4cf8252000a6261636b67726f756e64017707233230323833382800afb087b4cf825200046b696e640177057363656e652800afb087b4cf825200046e616d65017704436176652800afb087b4cf82520005706c61636501760206706172656e747e056f72646572770261312701077265636f7264730462616c6c012800afb087b4cf8252050466696c6c017707236530613033302800afb087b4cf825205046b696e6401770573686170652800afb087b4cf825205046e616d6501770442616c6c2800afb087b4cf82520505706c61636501760304686f6d6577046361766506706172656e74770463617665056f72646572770261302800afb087b4cf825205057368617065017707656c6c697073652800afb087b4cf8252050473697a650175027c414000007c414000002701077265636f7264730570726f7073012800afb087b4cf82520c046b696e6401770567726f75702800afb087b4cf82520c046e616d6501770550726f70732800afb087b4cf82520c05706c61636501760306706172656e7477046361766504686f6d65770463617665056f72646572770261312800afb087b4cf82520c08706f736974696f6e0175027c42c900007cc1a000002800afb087b4cf82520c0e70726f70657274792f6465707468017c404000002701077265636f726473047369676e012800afb087b4cf825212046b696e64017704746578742800afb087b4cf825212046e616d650177045369676e2800afb087b4cf82521205706c61636501760304686f6d6577046361766506706172656e74770570726f7073056f72646572770261302800afb087b4cf82521208726f746174696f6e017c417000002800afb087b4cf82521204746578740177174772c3b6c39f6520e286920a2274776f22206c696e65732701077265636f726473057370617265012800afb087b4cf825218046b696e6401770567726f75702800afb087b4cf825218046e616d6501770553706172652800afb087b4cf82521805706c61636501760304686f6d65770463617665056f726465727702613206706172656e747704636176652701077265636f726473056f74686572012800afb087b4cf82521c046b696e6401770a756e68656172642d6f662800afb087b4cf82521c056e6f746573017601046c69737475037c3f8000007e782800afb087b4cf82521c05706c61636501760304686f6d65770463617665056f726465727702613106706172656e74770570726f707300
7IqibzdxIiXL	0	\\x0103dd90c4e1ec8ee002002701077265636f7264730c73657474696e677330303030012800dd90c4e1ec8ee00200046b696e6401770873657474696e67732800dd90c4e1ec8ee0020005706c616365017602056f726465727702613006706172656e747e00
9IcZsNE2NN9V	0	\\x0103fdcc88a7eda5cc06002701077265636f7264730c73657474696e677330303030012800fdcc88a7eda5cc0600046b696e6401770873657474696e67732800fdcc88a7eda5cc060005706c61636501760206706172656e747e056f726465727702613000
\.

COPY public.updates (project, sequence, author, yjs_v1) FROM stdin;
4Nfh0Nb1mj7s	2	1	\\x0106f68dbce1b6a09f06002701077265636f7264730c3137554b5257537258694e68012800f68dbce1b6a09f06000466696c65017740653064356539643730393064363862323963346234366238323030316366646337383737366264613738313334643263616263356237323935623834303962382800f68dbce1b6a09f0600046b696e64017707746578747572652800f68dbce1b6a09f0600046e616d6501770454696c652800f68dbce1b6a09f060005706c616365017602056f726465727702613206706172656e747e2800f68dbce1b6a09f06000473697a650175027c418000007c4180000000
4Nfh0Nb1mj7s	3	2	\\x0106b0e8dbd5a6bb8e01002701077265636f7264730c52747143673573577651554c012800b0e8dbd5a6bb8e010005666c69705801782800b0e8dbd5a6bb8e0100046b696e640177067370726974652800b0e8dbd5a6bb8e0100046e616d6501770543726174652800b0e8dbd5a6bb8e010005706c61636501760304686f6d65770463617665056f726465727702613206706172656e74770570726f70732800b0e8dbd5a6bb8e0100077465787475726501770c3137554b5257537258694e6800
4Nfh0Nb1mj7s	4	2	\\x0101b0e8dbd5a6bb8e01062800afb087b4cf8252180764656c65746564017800
4Nfh0Nb1mj7s	5	2	\\x0101b0e8dbd5a6bb8e0107a8afb087b4cf825216017c4234000001afb087b4cf8252011601
7IqibzdxIiXL	1	1	\\x0149c580e3ebc2a1f001002701077265636f7264730c647641466b30737257756c63012800c580e3ebc2a1f001000a6261636b67726f756e64017707233330343035302800c580e3ebc2a1f00100046b696e640177057363656e652800c580e3ebc2a1f00100046e616d65017704796172642800c580e3ebc2a1f0010005706c616365017602056f726465727702613106706172656e747e2800c580e3ebc2a1f001000e70726f70657274792f6d75736963017708796172642e6f67672701077265636f7264730c5831416f4279543330693857012800c580e3ebc2a1f00106046b696e6401770567726f75702800c580e3ebc2a1f00106046e616d6501770548696c6c732800c580e3ebc2a1f00106076f706163697479017c3f4000002800c580e3ebc2a1f0010605706c61636501760304686f6d65770c647641466b30737257756c63056f726465727702613006706172656e74770c647641466b30737257756c632800c580e3ebc2a1f001060e70726f70657274792f6465707468017cc00000002800c580e3ebc2a1f001061170726f70657274792f706172616c6c61780175027c3f0000007c3e8000002701077265636f7264730c5657364d6f59413261584d43012800c580e3ebc2a1f0010d0466696c6c0177092361306130613433302800c580e3ebc2a1f0010d046b696e6401770573686170652800c580e3ebc2a1f0010d046e616d6501770552696467652800c580e3ebc2a1f0010d05706c61636501760306706172656e74770c5831416f427954333069385704686f6d65770c647641466b30737257756c63056f72646572770261302800c580e3ebc2a1f0010d06706f696e747301750375027c000000007c0000000075027c424000007cc200000075027c42c000007c000000002800c580e3ebc2a1f0010d08706f736974696f6e0175027c000000007c428000002800c580e3ebc2a1f0010d057368617065017707706f6c79676f6e2800c580e3ebc2a1f0010d067374726f6b65017707236130613061342800c580e3ebc2a1f0010d0b7374726f6b655769647468017c3f8000002701077265636f7264730c633846375542693337416c34012800c580e3ebc2a1f00117046b696e6401770567726f75702800c580e3ebc2a1f00117046e616d650177065468696e67732800c580e3ebc2a1f0011705706c616365017603056f726465727702613104686f6d65770c647641466b30737257756c6306706172656e74770c647641466b30737257756c632800c580e3ebc2a1f0011708706f736974696f6e0175027c408000007c410000002701077265636f7264730c676f6f4b5968354a67384332012800c580e3ebc2a1f0011c08666f6e7453697a65017c418000002800c580e3ebc2a1f0011c046b696e64017704746578742800c580e3ebc2a1f0011c046e616d650177064e6f746963652800c580e3ebc2a1f0011c057069766f740175027c000000007c000000002800c580e3ebc2a1f0011c05706c61636501760304686f6d65770c647641466b30737257756c6306706172656e74770c633846375542693337416c34056f72646572770261302800c580e3ebc2a1f0011c08706f736974696f6e0175027c410000007c410000002800c580e3ebc2a1f0011c04746578740177084b656570206f75742800c580e3ebc2a1f0011c09777261705769647468017c42a000002701077265636f7264730c787a4e4e32677a72304f4753012800c580e3ebc2a1f001250466696c6c0177092365306130333033302800c580e3ebc2a1f00125046b696e6401770573686170652800c580e3ebc2a1f00125046e616d65017704476174652800c580e3ebc2a1f00125057069766f740175027c000000007c000000002800c580e3ebc2a1f0012505706c616365017603056f726465727702613104686f6d65770c647641466b30737257756c6306706172656e74770c633846375542693337416c342800c580e3ebc2a1f0012508706f736974696f6e0175027c420000007c42a000002800c580e3ebc2a1f001250e70726f70657274792f636c617373017704446f6f722800c580e3ebc2a1f001250d70726f70657274792f676c6f770177092366663830303038302800c580e3ebc2a1f001251170726f70657274792f6772656574696e6701770b4772c3bcc39f20646963682800c580e3ebc2a1f001250d70726f70657274792f6b657973017c404000002800c580e3ebc2a1f001250f70726f70657274792f6c6f636b656401782800c580e3ebc2a1f001250d70726f70657274792f6c6f6f7401760105636f696e737c414000002800c580e3ebc2a1f001250f70726f70657274792f6f70656e657201770c6f576d6d6969314151534b542800c580e3ebc2a1f001250e70726f70657274792f736f756e64017709637265616b2e7761762800c580e3ebc2a1f001250f70726f70657274792f776569676874017c402000002800c580e3ebc2a1f001250473697a650175027c418000007c420000002800c580e3ebc2a1f00125067374726f6b65017707236530613033302800c580e3ebc2a1f001250b7374726f6b655769647468017c3f8000002701077265636f7264730c684977643250637471303248012800c580e3ebc2a1f001380466696c6c0177092365306130333033302800c580e3ebc2a1f00138046b696e6401770573686170652800c580e3ebc2a1f00138046e616d6501770457656c6c2800c580e3ebc2a1f00138057069766f740175027c000000007c000000002800c580e3ebc2a1f0013805706c61636501760306706172656e74770c633846375542693337416c34056f726465727702613204686f6d65770c647641466b30737257756c632800c580e3ebc2a1f0013808706f736974696f6e0175027c42c000007c42b000002800c580e3ebc2a1f00138057368617065017707656c6c697073652800c580e3ebc2a1f001380473697a650175027c41c000007c41c000002800c580e3ebc2a1f00138067374726f6b65017707236530613033302800c580e3ebc2a1f001380b7374726f6b655769647468017c3f8000002701077265636f7264730c6f576d6d6969314151534b54012800c580e3ebc2a1f00143046b696e6401770567726f75702800c580e3ebc2a1f00143046e616d650177054c657665722800c580e3ebc2a1f0014305706c616365017603056f726465727702613304686f6d65770c647641466b30737257756c6306706172656e74770c633846375542693337416c342800c580e3ebc2a1f0014308706f736974696f6e0175027c429000007c42c000002800dd90c4e1ec8ee002000a73746172745363656e6501770c647641466b30737257756c6300
7IqibzdxIiXL	2	1	\\x010ea3c396e081938406002701077265636f7264730c685a6b793369397049656863012800a3c396e081938406000261740175027c408000007c410000002800a3c396e0819384060006617574686f7201770561646d696e2800a3c396e08193840600046b696e64017707636f6d6d656e742800a3c396e08193840600026f6e01770c787a4e4e32677a72304f47532800a3c396e0819384060005706c616365017602056f726465727702613206706172656e747e2800a3c396e081938406000474657874017709546f6f20776964653f2800a3c396e081938406000474696d65017714323032362d31322d32355431353a34383a35305a2701077265636f7264730c55617a724a64654273675675012800a3c396e0819384060806617574686f7201770561646d696e2800a3c396e08193840608046b696e640177057265706c792800a3c396e0819384060805706c61636501760206706172656e74770c685a6b793369397049656863056f72646572770261302800a3c396e08193840608047465787401770a536368c3b66e20736f2e2800a3c396e081938406080474696d65017714323032362d31322d32355431353a34383a35305a00
7IqibzdxIiXL	3	1	\\x0101a3c396e0819384060e2800c580e3ebc2a1f0012508726f746174696f6e017c42b4000000
7IqibzdxIiXL	4	1	\\x0101a3c396e0819384060f2800c580e3ebc2a1f001380764656c65746564017800
\.

COPY public.upkeep (project, history_bytes, counted_through, tidied_at) FROM stdin;
4Nfh0Nb1mj7s	0	0	\N
7IqibzdxIiXL	0	0	\N
9IcZsNE2NN9V	0	0	\N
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

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (project, account);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.proposals
    ADD CONSTRAINT proposals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (project);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_sha256_key UNIQUE (token_sha256);

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);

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

CREATE INDEX members_by_account ON public.members USING btree (account);

CREATE INDEX projects_by_keeper ON public.projects USING btree (keeper);

CREATE INDEX proposals_by_agent ON public.proposals USING btree (agent, created_at);

CREATE UNIQUE INDEX proposals_by_request ON public.proposals USING btree (agent, request_key) WHERE (request_key IS NOT NULL);

CREATE INDEX proposals_pending ON public.proposals USING btree (project) WHERE (state = 'pending'::text);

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

ALTER TABLE ONLY public.reservations
    ADD CONSTRAINT reservations_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_account_fkey FOREIGN KEY (account) REFERENCES public.accounts(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.states
    ADD CONSTRAINT states_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.upkeep
    ADD CONSTRAINT upkeep_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id) ON DELETE CASCADE;


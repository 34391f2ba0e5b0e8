// The groups that the operator has put the player in.
import { client } from "./session.js";
/** @import { Group, OwnGroups } from "api" */

/**
 * A failure counts as no groups, so that a page still loads. The server holds the player to their rules anyway.
 * @returns {Promise<Group[]>}
 */
export async function ownGroups() {
  if (!client.token) return [];
  /** @type {Promise<OwnGroups>} */
  const reading = client.request("GET", "/v1/me/groups");
  return (await reading.catch(() => ({ groups: [] }))).groups;
}

export const mayOrganise = async () => (await ownGroups()).every((group) => group.may_organise);

import { email } from '../contracts/fields'
import { requireValid } from '../present/validation'

export const addressOf = (given: string): string => requireValid(email, given, 'Check the address.')
